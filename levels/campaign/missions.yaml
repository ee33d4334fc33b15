title: The Long Road Home
about: Lead a small clan from its first handful of gems to the gates of the Ogre King.
missions:
  - first-gems
  - a-heavy-sack
  - two-to-lift
  - the-toll-bridge
  - the-walled-garden
  - the-last-orchard
  - thieves-wood
  - the-beacon
  - a-truce-at-the-ford
  - bolts-in-the-snow
  - three-fires
  - the-two-wells
  - hold-the-oasis
  - the-ogre-king
