"""From the files that people have to the lectures that they hold."""
