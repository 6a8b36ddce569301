"""The syntax of the text formats, with no knowledge of stores."""
