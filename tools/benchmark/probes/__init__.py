"""Measurements that need a process of their own. Those named `peer_` run in that peer's venv."""
