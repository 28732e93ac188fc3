"""Values for every field of a message."""

from google.protobuf.descriptor import FieldDescriptor


def samples(message):
    """A value that is not the default for every field, but only for the last of a oneof's."""
    return {
        field.name: sample(field)
        for field in message.fields
        if not field.containing_oneof or field is field.containing_oneof.fields[-1]
    }


def sample(field):
    if field.message_type is None:
        return {
            FieldDescriptor.TYPE_STRING: f"some {field.name}",
            FieldDescriptor.TYPE_BYTES: b"\xff\xfe",
            FieldDescriptor.TYPE_BOOL: True,
            FieldDescriptor.TYPE_ENUM: 2,
        }.get(field.type, field.number)
    if field.message_type.GetOptions().map_entry:
        return {"key": field.name}
    if field.message_type.name in ("Duration", "Timestamp"):
        return {"seconds": 3, "nanos": 250_000_000}
    return [samples(field.message_type)] if field.is_repeated else samples(field.message_type)
