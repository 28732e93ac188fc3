"""Keeps logs and summaries durably. A store knows no rules, and never looks inside a document."""
