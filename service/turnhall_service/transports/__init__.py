"""The ports. A transport only translates between its protocol and the API."""
