"""One thin file for each command. Heavy imports wait inside the commands, to keep --help quick."""
