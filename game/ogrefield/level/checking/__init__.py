"""What is wrong with a level as a whole, what may not work in it, and what it asks for."""
