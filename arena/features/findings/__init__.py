"""The secretary's suggestions that two claims conflict or say the same."""
