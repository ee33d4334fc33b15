"""Everything that uses Panda3D. It reads snapshots of the world and owns no rule."""
