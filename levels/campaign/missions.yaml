title: The Long Road Home
about: Lead a small clan from its first handful of gems to the gates of the Ogre King.
missions:
  - first-gems
