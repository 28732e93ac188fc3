package turnhall

import (
	"context"
	"fmt"
	"sync/atomic"
)

// A credentialSource keeps what its function last gave, so that calls which need a fresh one share
// one request.
type credentialSource struct {
	fixed  string
	fetch  func(context.Context) (string, error)
	asking chan struct{} // A lock that a call can give up waiting for.
	last   atomic.Value
}

// current returns the credential to send, which is empty if there is none.
func (c *credentialSource) current(ctx context.Context) (string, error) {
	if c.fetch == nil {
		return c.fixed, nil
	}
	select {
	case c.asking <- struct{}{}:
		defer func() { <-c.asking }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	if last, _ := c.last.Load().(string); last != "" {
		return last, nil
	}
	fresh, err := c.fetch(ctx)
	if err != nil {
		return "", fmt.Errorf("cannot get a credential: %w", err)
	}
	c.last.Store(fresh)
	return fresh, nil
}

// discard drops a credential that has been refused, and reports whether another can be had.
func (c *credentialSource) discard(refused string) bool {
	c.last.CompareAndSwap(refused, "")
	return c.fetch != nil && refused != ""
}
