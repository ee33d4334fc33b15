"""The strongest script that we can write for the open field. Before each pickup, it plans to the end."""
