// Package turnhall is the Go client for a Turnhall service. It retries safely, and resumes a
// watch by itself. The contract's messages are in turnhall/gen/turnhallv1.
package turnhall

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials/insecure"
)

const largestResponse = 64 << 20

// A Client calls one service. Any number of goroutines may share it.
type Client struct {
	address     string
	operatorKey string
	credentials *credentialSource
	timeout     time.Duration
	retryFor    time.Duration
	silence     time.Duration
	linger      time.Duration
	onRetry     func(*Error)
	dialOptions []grpc.DialOption
	lines       *lines
	plainUntil  *atomic.Pointer[time.Time] // Until then, watches do not try Multiplex.
}

// An Option changes a setting of a [Client].
type Option func(*Client)

// WithCredential sends a guest's key or a JWT with each call that has no [Token] or [AsSeat].
func WithCredential(credential string) Option {
	return func(c *Client) { c.credentials = &credentialSource{fixed: credential} }
}

// WithCredentialFunc is like [WithCredential], but asks a function for the credential: at first,
// and again whenever the service refuses what it last gave. Its error ends the call or the stream.
func WithCredentialFunc(fetch func(context.Context) (string, error)) Option {
	return func(c *Client) { c.credentials = &credentialSource{fetch: fetch, asking: make(chan struct{}, 1)} }
}

// WithOperatorKey sends the key with every call, for an app's own back end.
func WithOperatorKey(key string) Option {
	return func(c *Client) { c.operatorKey = key }
}

// WithTimeout sets the deadline of each attempt, to which a wait or a hint adds. The default is
// 10 seconds.
func WithTimeout(timeout time.Duration) Option {
	return func(c *Client) { c.timeout = timeout }
}

// WithRetryFor sets how long after the start of a call an attempt may still begin. The default is
// 30 seconds, and 0 turns retries off.
func WithRetryFor(limit time.Duration) Option {
	return func(c *Client) { c.retryFor = limit }
}

// WithSilence sets how long a stream may say nothing before it is opened again. The default is
// 45 seconds.
func WithSilence(limit time.Duration) Option {
	return func(c *Client) { c.silence = limit }
}

// WithOnRetry tells a function of each failure that is about to be retried.
func WithOnRetry(tell func(*Error)) Option {
	return func(c *Client) { c.onRetry = tell }
}

// WithDialOptions passes options to gRPC, such as [grpc.WithTransportCredentials] for TLS.
func WithDialOptions(options ...grpc.DialOption) Option {
	return func(c *Client) { c.dialOptions = append(c.dialOptions, options...) }
}

// NewClient makes a client for the gRPC port at address, given as host:port. It connects at its
// first call.
func NewClient(address string, options ...Option) (*Client, error) {
	c := &Client{
		address:     address,
		credentials: &credentialSource{},
		timeout:     10 * time.Second,
		retryFor:    30 * time.Second,
		silence:     45 * time.Second,
		linger:      5 * time.Second,
		dialOptions: defaultDialOptions(),
		plainUntil:  new(atomic.Pointer[time.Time]),
	}
	for _, option := range options {
		option(c)
	}
	if c.timeout <= 0 || c.silence <= 0 || c.retryFor < 0 {
		return nil, errors.New("timeout and silence must be above zero, and retry-for not below it")
	}
	c.lines = newLines(c.dial)
	// A bad address or dial option shows now, and not at the first call.
	first, err := c.lines.borrow()
	if err != nil {
		return nil, fmt.Errorf("cannot make a client for %q: %w", address, err)
	}
	c.lines.giveBack(first, false)
	return c, nil
}

// Close hangs up. Calls and streams that are under way fail with [ErrClosed].
func (c *Client) Close() error {
	return c.lines.close()
}

// String names the address alone, so that printing a client never shows a secret.
func (c *Client) String() string {
	return fmt.Sprintf("turnhall.Client(%s)", c.address)
}

func defaultDialOptions() []grpc.DialOption {
	// By default gRPC waits up to two minutes before it looks for a restarted server.
	reconnect := backoff.DefaultConfig
	reconnect.BaseDelay, reconnect.MaxDelay = firstPause, time.Second
	return []grpc.DialOption{
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: reconnect, MinConnectTimeout: 20 * time.Second}),
		grpc.WithDisableServiceConfig(),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(largestResponse)),
	}
}
