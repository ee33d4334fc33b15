"""Hierarchies of groups: what each wants of its members, and how well it is being met."""
