"""One function a command: open the input, call the stages, publish the output."""
