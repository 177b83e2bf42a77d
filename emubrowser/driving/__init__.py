"""What a person does with a loaded page: actions, searches, turning pages, and trying what can be clicked."""
