"""Labels text for the packaged Czech model, with MorfFlex and a slow, strong tagger."""
