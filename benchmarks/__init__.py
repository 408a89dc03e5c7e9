"""Times senselink-spacy beside its peers. Run `spacy project run benchmark`."""
