"""The frames that a program prints: finding where each ends, and reading its text and colours."""
