"""The contract's calls, for any transport: protobuf messages in, protobuf messages out."""
