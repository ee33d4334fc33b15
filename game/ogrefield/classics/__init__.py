"""The classics: Hu and Wellman's grid games (crossing) and backgammon (tavern)."""
