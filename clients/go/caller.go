package turnhall

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
)

// A CallOption says who makes a call. Without one you are the client's user if it has a
// credential, the host if it has the operator key, and otherwise a spectator.
type CallOption func(*caller)

type caller struct {
	token string
	seat  string
	// anonymous leaves out the client's credential, since the call is there to get one.
	anonymous bool
}

// Token makes a call with a seat's or the host's token.
func Token(token string) CallOption {
	return func(c *caller) { c.token = token }
}

// AsSeat makes a call as this seat. It needs the operator key.
func AsSeat(seat int32) CallOption {
	return func(c *caller) { c.seat = strconv.Itoa(int(seat)) }
}

func callerOf(options []CallOption) caller {
	var who caller
	for _, option := range options {
		option(&who)
	}
	return who
}

// credentialFor returns the user's credential, unless the call is made as somebody else.
func (c *Client) credentialFor(ctx context.Context, who caller) (string, error) {
	if who.token != "" || who.seat != "" || who.anonymous {
		return "", nil
	}
	credential, err := c.credentials.current(ctx)
	if err != nil {
		return "", err
	}
	if err := sendable(credential, "credential", "CREDENTIAL_INVALID"); err != nil {
		c.credentials.discard(credential)
		return "", err
	}
	return credential, nil
}

// identify returns a context that carries the caller's headers.
func (c *Client) identify(ctx context.Context, who caller, credential string) (context.Context, error) {
	if err := sendable(who.token, "token", "TOKEN_INVALID"); err != nil {
		return nil, err
	}
	if err := sendable(c.operatorKey, "operator key", "OPERATOR_KEY_INVALID"); err != nil {
		return nil, err
	}
	var headers []string
	if bearer := cmp.Or(who.token, credential); bearer != "" {
		headers = append(headers, "authorization", "Bearer "+bearer)
	}
	if c.operatorKey != "" {
		headers = append(headers, "turnhall-operator-key", c.operatorKey)
	}
	if who.seat != "" {
		headers = append(headers, "turnhall-seat", who.seat)
	}
	return metadata.AppendToOutgoingContext(ctx, headers...), nil
}

// sendable refuses what a header cannot hold, which gRPC would report as an internal fault.
func sendable(secret, name, reason string) error {
	if !strings.ContainsFunc(secret, func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil
	}
	sentence := fmt.Sprintf("the %s holds a character that no %[1]s has", name)
	return &Error{Message: sentence, Code: codes.Unauthenticated, Reason: reason}
}
