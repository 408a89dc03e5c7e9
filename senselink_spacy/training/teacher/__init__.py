"""A slow, strong tagger that labels text for the packaged Czech model to learn from."""
