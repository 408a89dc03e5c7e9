"""WordNet's senses and their places in Roget's Thesaurus."""
