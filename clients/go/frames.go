package turnhall

import (
	"context"
	"strconv"
	"strings"

	"google.golang.org/genproto/googleapis/rpc/code"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "turnhall/gen/turnhallv1"
)

// requestFields gives the field of a frame that holds each method's request.
var requestFields = func() map[string]protoreflect.FieldDescriptor {
	byMethod := map[string]protoreflect.FieldDescriptor{}
	fields := (&pb.RequestFrame{}).ProtoReflect().Descriptor().Oneofs().ByName("request").Fields()
	for i := range fields.Len() {
		name := strings.TrimSuffix(string(fields.Get(i).Message().Name()), "Request")
		byMethod["/"+pb.GameService_ServiceDesc.ServiceName+"/"+name] = fields.Get(i)
	}
	return byMethod
}()

// frameFor makes a frame of a request and its metadata, or returns nil if no frame can say it all.
func frameFor(ctx context.Context, method string, request any, options []grpc.CallOption) *pb.RequestFrame {
	field := requestFields[method]
	message, ok := request.(proto.Message)
	if field == nil || !ok || message.ProtoReflect().Descriptor() != field.Message() || !areOrdinary(options) {
		return nil
	}
	frame := &pb.RequestFrame{}
	headers, _ := metadata.FromOutgoingContext(ctx)
	for name, values := range headers {
		if len(values) != 1 || !setHeader(frame, name, values[0]) {
			return nil
		}
	}
	// The frame may be sent after the caller has given up, and has changed the request.
	proto.Merge(frame.ProtoReflect().Mutable(field).Message().Interface(), message)
	// Text that is not UTF-8 fails here, and would otherwise break the stream for all who share it.
	if encoded, err := proto.Marshal(frame); err != nil || len(encoded) > largestFrame {
		return nil
	}
	return frame
}

// setHeader reports whether a frame has a place for this header.
func setHeader(frame *pb.RequestFrame, name, value string) (ok bool) {
	switch name {
	case "authorization":
		frame.Credential, ok = strings.CutPrefix(value, "Bearer ")
	case "turnhall-operator-key":
		frame.OperatorKey, ok = value, true
	case "turnhall-seat":
		seat, err := strconv.ParseInt(value, 10, 32)
		frame.Seat, ok = proto.Int32(int32(seat)), err == nil
	case "traceparent":
		frame.Traceparent, ok = value, true
	}
	return ok
}

// areOrdinary reports whether no option asks for something that only a call of its own has.
func areOrdinary(options []grpc.CallOption) bool {
	for _, option := range options {
		switch option {
		case grpc.StaticMethod(), grpc.MaxCallRecvMsgSize(largestResponse), grpc.WaitForReady(true), grpc.WaitForReady(false):
		default:
			return false
		}
	}
	return true
}

// A subject is a match and a caller. A call's answer can stand for an update only if both agree.
type subject struct {
	match, credential string
	seated            bool
	seat              int32
}

func subjectOf(frame *pb.RequestFrame) subject {
	s := subject{credential: frame.Credential, seated: frame.Seat != nil, seat: frame.GetSeat()}
	if request, ok := bodyOf(frame, "request").(interface{ GetMatchId() string }); ok {
		s.match = request.GetMatchId()
	}
	return s
}

// bodyOf returns what is set in a frame's oneof, or nil.
func bodyOf(frame proto.Message, oneof protoreflect.Name) proto.Message {
	reflected := frame.ProtoReflect()
	field := reflected.WhichOneof(reflected.Descriptor().Oneofs().ByName(oneof))
	if field == nil {
		return nil
	}
	return reflected.Get(field).Message().Interface()
}

// updateIn returns the response of a watch for which a call's answer stands.
func updateIn(answer proto.Message) *pb.WatchMatchResponse {
	update := &pb.WatchMatchResponse{}
	if answer, ok := answer.(interface{ GetMatch() *pb.Match }); ok {
		update.Match = answer.GetMatch()
	}
	if answer, ok := answer.(interface{ GetEvents() []*pb.Event }); ok {
		update.Events = answer.GetEvents()
	}
	return update
}

// statusOf returns the error that a plain call would have ended with.
func statusOf(refusal *pb.Refusal) error {
	kind := codes.Code(code.Code_value[strings.ToUpper(refusal.Code)])
	if kind == codes.OK {
		kind = codes.Unknown
	}
	s, err := status.New(kind, refusal.Message).WithDetails(&errdetails.ErrorInfo{Domain: "turnhall", Reason: refusal.Reason})
	if err != nil {
		return err
	}
	return s.Err()
}
