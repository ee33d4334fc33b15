"""The dedicated server, and the spectators who attach to it over WebSockets."""
