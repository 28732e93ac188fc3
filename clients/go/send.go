package turnhall

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/durationpb"

	pb "turnhall/gen/turnhallv1"
)

const thinkingTime = 50 * time.Second

// A method is one of the generated stub's, not yet bound to a connection.
type method[Q, R any] func(pb.GameServiceClient, context.Context, Q, ...grpc.CallOption) (R, error)

// send carries out a unary call. Every attempt sends the same request, and so the same request id.
func send[Q proto.Message, R any](ctx context.Context, c *Client, call method[Q, *R], request Q, options []CallOption) (*R, error) {
	who := callerOf(options)
	who.anonymous = getsCredential(request)
	request = withRequestID(request)
	wait := patience(request)
	r := retries{budget: c.retryFor}
	// Time that a long poll spends waiting, as it was asked to, is not time spent failing.
	if wait == 0 {
		r.started = time.Now()
	}
	var response *R
	err := c.persist(ctx, who, &r, func(ctx context.Context, l *line) (err error) {
		ctx, cancel := context.WithDeadline(ctx, time.Now().Add(c.timeout).Add(wait))
		defer cancel()
		response, err = call(pb.NewGameServiceClient(l), ctx, request)
		return err
	})
	if r.made > 0 && showsSuccess(request, err) {
		return new(R), nil
	}
	return response, err
}

// withRequestID gives a random id to a request that can hold one and has none. The caller's own
// message is left alone, for if it were sent again with that id the service would see a repeat.
func withRequestID[Q proto.Message](request Q) Q {
	field := request.ProtoReflect().Descriptor().Fields().ByName("request_id")
	if field == nil || request.ProtoReflect().Has(field) {
		return request
	}
	request = copyOf(request)
	request.ProtoReflect().Set(field, protoreflect.ValueOfString(rand.Text()))
	return request
}

// copyOf differs from [proto.CloneOf] in making an empty message of nil.
func copyOf[M proto.Message](message M) M {
	made := message.ProtoReflect().Type().New().Interface()
	proto.Merge(made, message)
	return made.(M)
}

// patience is how long the server may rightly take, on top of the usual deadline.
func patience(request proto.Message) time.Duration {
	switch request := request.(type) {
	case *pb.SuggestMoveRequest:
		return thinkingTime
	case interface{ GetWait() *durationpb.Duration }:
		return max(request.GetWait().AsDuration(), 0)
	default:
		return 0
	}
}

func getsCredential(request proto.Message) bool {
	switch request.(type) {
	case *pb.CreateGuestRequest, *pb.RedeemLinkRequest:
		return true
	default:
		return false
	}
}

// showsSuccess reports whether the refusal of a retry means that an earlier attempt worked.
func showsSuccess(request proto.Message, err error) bool {
	refused := func(reason string) bool { return errors.Is(err, &Error{Reason: reason}) }
	switch request.(type) {
	case *pb.DeleteMatchRequest:
		return refused("MATCH_NOT_FOUND")
	case *pb.ForgetUserRequest:
		return refused("CREDENTIAL_INVALID") || refused("USER_NOT_FOUND")
	default:
		return false
	}
}
