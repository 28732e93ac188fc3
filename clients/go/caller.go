package turnhall

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
)

// A CallOption says who makes a call. Without one you are a spectator, or with the operator key
// the host.
type CallOption func(*caller)

type caller struct {
	token string
	seat  string
}

// Token makes a call with a seat's or the host's token.
func Token(token string) CallOption {
	return func(c *caller) { c.token = token }
}

// AsSeat makes a call as this seat. It needs the operator key.
func AsSeat(seat int32) CallOption {
	return func(c *caller) { c.seat = strconv.Itoa(int(seat)) }
}

// identify returns a context that carries the caller's headers.
func (c *Client) identify(ctx context.Context, options []CallOption) (context.Context, error) {
	var who caller
	for _, option := range options {
		option(&who)
	}
	if err := sendable(who.token, "token", "TOKEN_INVALID"); err != nil {
		return nil, err
	}
	if err := sendable(c.operatorKey, "operator key", "OPERATOR_KEY_INVALID"); err != nil {
		return nil, err
	}
	var headers []string
	if who.token != "" {
		headers = append(headers, "authorization", "Bearer "+who.token)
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
