"""The pure heart of the service: no input or output, and time and chance are passed in."""
