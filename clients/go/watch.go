package turnhall

import (
	"context"
	"fmt"
	"io"
	"iter"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	pb "turnhall/gen/turnhallv1"
)

// WatchMatch yields each revision once and in order, from the present or after AfterRevision. It
// outlasts broken connections and restarts, hides heartbeats, and ends with the game unless
// StayOn. WithPresence and AfterMessage add items that have Presence or Messages, and no Match.
// An error is the last thing that it yields.
func (c *Client) WatchMatch(ctx context.Context, request *pb.WatchMatchRequest, options ...CallOption) iter.Seq2[*pb.WatchMatchResponse, error] {
	request = copyOf(request)
	request.EarlyHeartbeat = true
	return follow(ctx, c, pb.GameServiceClient.WatchMatch, request, options, advanceWatch)
}

// WatchChanges yields a user or the operator each batch of changes after Cursor, through broken
// connections and restarts. An error is the last thing that it yields.
func (c *Client) WatchChanges(ctx context.Context, request *pb.WatchChangesRequest, options ...CallOption) iter.Seq2[*pb.WatchChangesResponse, error] {
	return follow(ctx, c, pb.GameServiceClient.WatchChanges, request, options, advanceFeed)
}

func advanceWatch(request *pb.WatchMatchRequest, response *pb.WatchMatchResponse) (bool, error) {
	if count := len(response.Messages); count > 0 {
		request.AfterMessage = proto.Int32(response.Messages[count-1].Number)
	}
	if response.Match == nil {
		return len(response.Messages) > 0 || response.Presence != nil, nil
	}
	revision, seen := response.GetMatch().GetRevision(), request.GetAfterRevision()
	if revision <= seen {
		return false, nil
	}
	if request.AfterRevision != nil && revision > seen+1 {
		sentence := fmt.Sprintf("the stream skipped revision %d", seen+1)
		return false, &Error{Message: sentence, Code: codes.Unavailable}
	}
	request.AfterRevision = &revision
	return true, nil
}

func advanceFeed(request *pb.WatchChangesRequest, response *pb.WatchChangesResponse) (bool, error) {
	if response.Cursor != "" {
		request.Cursor = response.Cursor
	}
	return len(response.Changes) > 0, nil
}

// follow yields a stream's news, and opens it again whenever it breaks. advance moves the request
// past a message, and says whether the message is news.
func follow[Q proto.Message, R any](
	ctx context.Context,
	c *Client,
	open method[Q, grpc.ServerStreamingClient[R]],
	request Q,
	options []CallOption,
	advance func(Q, *R) (bool, error),
) iter.Seq2[*R, error] {
	return func(yield func(*R, error) bool) {
		request, r := copyOf(request), retries{budget: forever}
		err := c.persist(ctx, callerOf(options), &r, func(ctx context.Context, l *line) error {
			ctx, hangUp := context.WithCancelCause(ctx)
			defer hangUp(nil)
			silence := time.AfterFunc(c.silence, func() { hangUp(timedOut(c.address)) })
			defer silence.Stop()

			stream, err := open(pb.NewGameServiceClient(l), ctx, copyOf(request))
			for err == nil {
				var response *R
				if response, err = stream.Recv(); err != nil {
					break
				}
				// Only waiting for the server counts as silence, so a slow reader keeps its stream.
				silence.Stop()
				news, gap := advance(request, response)
				if gap != nil {
					return gap
				}
				r.recovered()
				if news && !yield(response, nil) {
					return nil
				}
				silence.Reset(c.silence)
			}
			switch {
			case err == io.EOF:
				return nil
			case ctx.Err() != nil:
				return context.Cause(ctx)
			default:
				return err
			}
		})
		if err != nil {
			yield(nil, err)
		}
	}
}
