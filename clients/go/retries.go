package turnhall

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"
)

const (
	firstPause   = 100 * time.Millisecond
	longestPause = 5 * time.Second
	forever      = time.Duration(math.MaxInt64)
)

// retries holds the pauses between the attempts of one call or stream.
type retries struct {
	budget  time.Duration
	started time.Time // If it is zero, the budget runs from the first failure.
	ceiling time.Duration
	made    int
	renewed bool
}

// pauseAfter returns how long to wait before the next attempt, and whether there is one.
func (r *retries) pauseAfter(failure *Error, now time.Time) (time.Duration, bool) {
	if !errors.Is(failure, ErrUnavailable) && failure.Reason != "BUSY" {
		return 0, false
	}
	if r.started.IsZero() {
		r.started = now
	}
	left := r.budget - now.Sub(r.started)
	if left <= 0 {
		return 0, false
	}
	r.ceiling = min(max(2*r.ceiling, firstPause), longestPause)
	r.made++
	r.renewed = false // An outage may outlast the credential that was fresh when it began.
	return min(rand.N(r.ceiling), left), true
}

// renew allows one attempt, at once, with a fresh credential, unless the last one was fresh.
func (r *retries) renew() (time.Duration, bool) {
	again := !r.renewed
	r.renewed = true
	return 0, again
}

// recovered notes that the server has spoken, so the next failure starts with a short pause again.
func (r *retries) recovered() { r.ceiling, r.renewed = 0, false }

// persist repeats attempt until it works, is refused for good, or is given up.
func (c *Client) persist(ctx context.Context, who caller, r *retries, attempt func(context.Context, *line) error) error {
	for {
		credential, err := c.credentialFor(ctx, who)
		if err != nil {
			return err
		}
		identified, err := c.identify(ctx, who, credential)
		if err != nil {
			return err
		}
		failure, err := c.try(identified, attempt)
		if errors.Is(err, errReopen) {
			continue
		}
		if failure == nil {
			return err
		}
		pause, again := r.pauseAfter(failure, time.Now())
		refused := failure.Reason == "CREDENTIAL_EXPIRED" || failure.Reason == "CREDENTIAL_INVALID"
		if refused && c.credentials.discard(credential) {
			pause, again = r.renew()
		}
		if !again {
			return failure
		}
		if c.onRetry != nil {
			c.onRetry(failure)
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return ctx.Err()
		case <-c.lines.closed:
			return ErrClosed
		}
	}
}

// try makes one attempt. It returns the server's or the network's failure, or else the reason
// why the caller's own side stopped it, or neither.
func (c *Client) try(ctx context.Context, attempt func(context.Context, *line) error) (failure *Error, stopped error) {
	l, err := c.lines.borrow()
	if err != nil {
		return nil, err
	}
	// A watch's loop body runs inside its attempt, and may panic.
	defer func() { c.lines.giveBack(l, failure != nil && failure.Is(ErrDeadlineExceeded)) }()
	switch err := attempt(ctx, l); {
	case err == nil:
		return nil, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case c.lines.isClosed():
		return nil, ErrClosed
	case errors.Is(err, errReopen):
		return nil, err
	default:
		return translate(err, c.address), nil
	}
}
