package turnhall

import (
	"errors"
	"fmt"
	"regexp"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// An Error is a refusal, or a call that got no answer. Get at it with [errors.As], or compare it
// with the values below by [errors.Is].
type Error struct {
	// Message is a sentence for people.
	Message string
	// Code is the gRPC status.
	Code codes.Code
	// Reason is a name from error.proto, such as "ILLEGAL_MOVE". It is empty if the service itself
	// did not answer.
	Reason string
}

// Each of these matches every refusal with its code.
var (
	ErrInvalidArgument    error = &Error{Code: codes.InvalidArgument, Message: "the request is wrong"}
	ErrFailedPrecondition error = &Error{Code: codes.FailedPrecondition, Message: "the match does not allow this now"}
	ErrAborted            error = &Error{Code: codes.Aborted, Message: "the position or the offer has changed"}
	ErrUnauthenticated    error = &Error{Code: codes.Unauthenticated, Message: "a token, credential or key is missing or wrong"}
	ErrPermissionDenied   error = &Error{Code: codes.PermissionDenied, Message: "this caller may not do that"}
	ErrNotFound           error = &Error{Code: codes.NotFound, Message: "there is no such match, game or user"}
	ErrOutOfRange         error = &Error{Code: codes.OutOfRange, Message: "the match has not reached that revision"}
	ErrResourceExhausted  error = &Error{Code: codes.ResourceExhausted, Message: "a limit is passed, or the service stayed busy"}
	ErrInternal           error = &Error{Code: codes.Internal, Message: "the ruleset or the service failed"}
	ErrDeadlineExceeded   error = &Error{Code: codes.DeadlineExceeded, Message: "no answer came in time"}
	// ErrUnavailable matches a missed deadline too. Either way, the call may have worked.
	ErrUnavailable error = &Error{Code: codes.Unavailable, Message: "no attempt got an answer"}
)

// Each of these matches the refusals with its reason.
var (
	ErrUnreadableMove error = &Error{Code: codes.InvalidArgument, Reason: "UNREADABLE_MOVE", Message: "the move cannot be read"}
	ErrIllegalMove    error = &Error{Code: codes.FailedPrecondition, Reason: "ILLEGAL_MOVE", Message: "a rule forbids the move"}
	ErrNotYourTurn    error = &Error{Code: codes.FailedPrecondition, Reason: "NOT_YOUR_TURN", Message: "the seat is not to move"}
	ErrMatchOver      error = &Error{Code: codes.FailedPrecondition, Reason: "MATCH_OVER", Message: "the game has ended"}
	ErrSeatTaken      error = &Error{Code: codes.FailedPrecondition, Reason: "SEAT_TAKEN", Message: "the seat is filled"}
	ErrStaleRevision  error = &Error{Code: codes.Aborted, Reason: "STALE_REVISION", Message: "the position has changed"}
)

// ErrClosed says that the client was closed. A call that was under way may have worked.
var ErrClosed = errors.New("the client is closed")

func (e *Error) Error() string { return e.Message }

// Is reports whether target is an *Error with e's reason or, if it has none, with e's code.
func (e *Error) Is(target error) bool {
	kind, ok := target.(*Error)
	switch {
	case !ok:
		return false
	case kind.Reason != "":
		return e.Reason == kind.Reason
	default:
		return e.Code == kind.Code || e.Code == codes.DeadlineExceeded && kind.Code == codes.Unavailable
	}
}

// GRPCStatus lets [status.Code] read the error.
func (e *Error) GRPCStatus() *status.Status { return status.New(e.Code, e.Message) }

// translate describes the failure of an attempt that the caller did not cancel.
func translate(failure error, address string) *Error {
	if own, ok := failure.(*Error); ok {
		return own
	}
	s := status.Convert(failure)
	for _, detail := range s.Details() {
		if info, ok := detail.(*errdetails.ErrorInfo); ok && info.Domain == "turnhall" {
			return &Error{Message: s.Message(), Code: s.Code(), Reason: info.Reason}
		}
	}
	switch {
	case s.Code() == codes.DeadlineExceeded:
		return timedOut(address)
	case isDrop(s):
		sentence := fmt.Sprintf("cannot reach the server at %s (%s)", address, s.Message())
		return &Error{Message: sentence, Code: codes.Unavailable}
	default:
		sentence := fmt.Sprintf("the call to %s failed (%s)", address, s.Message())
		return &Error{Message: sentence, Code: s.Code()}
	}
}

// gRPC reports some broken streams, and a proxy's 5xx, as Internal or Unknown. Only its text tells
// them apart.
var signsOfADrop = regexp.MustCompile(`RST_STREAM|unexpected EOF|HTTP status code received from server: 5\d\d`)

func isDrop(s *status.Status) bool {
	switch s.Code() {
	case codes.Unavailable, codes.Canceled:
		return true
	case codes.Internal, codes.Unknown:
		return signsOfADrop.MatchString(s.Message())
	default:
		return false
	}
}

func timedOut(address string) *Error {
	sentence := fmt.Sprintf("the server at %s did not answer in time", address)
	return &Error{Message: sentence, Code: codes.DeadlineExceeded}
}
