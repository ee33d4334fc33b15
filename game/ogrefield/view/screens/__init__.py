"""One file for each screen, and for each menu that opens over one."""
