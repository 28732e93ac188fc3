// The client against a Multiplex stream whose far end the test works by hand.

package turnhall

import (
	"context"
	"errors"
	"iter"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/stats"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "turnhall/gen/turnhallv1"
)

// A farEnd answers pings and keeps frames, unless the next of its fates refuses the stream. A plain
// call or watch is answered with the match "plain".
type farEnd struct {
	pb.UnimplementedGameServiceServer
	fates   chan codes.Code
	streams atomic.Int32
	frames  chan *pb.RequestFrame
	hungUp  chan struct{}

	mu     sync.Mutex
	stream pb.GameService_MultiplexServer
	stop   chan struct{}
}

const swallowed = codes.OK

func (f *farEnd) Multiplex(stream pb.GameService_MultiplexServer) error {
	f.streams.Add(1)
	select {
	case fate := <-f.fates:
		if fate == swallowed {
			<-stream.Context().Done()
		}
		return status.Error(fate, "no")
	default:
	}
	stop := make(chan struct{})
	f.mu.Lock()
	f.stream, f.stop = stream, stop
	f.mu.Unlock()
	go func() {
		for message, err := stream.Recv(); err == nil; message, err = stream.Recv() {
			if len(message.Frames) == 0 {
				f.say()
			}
			for _, frame := range message.Frames {
				f.frames <- frame
			}
		}
	}()
	select {
	case <-stop:
	case <-stream.Context().Done():
		f.hungUp <- struct{}{}
	}
	return nil
}

func (f *farEnd) say(frames ...*pb.ResponseFrame) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.stream.Send(&pb.MultiplexResponse{Frames: frames})
}

func (f *farEnd) hangUp() {
	f.mu.Lock()
	defer f.mu.Unlock()
	close(f.stop)
}

func (*farEnd) MakeMove(context.Context, *pb.MakeMoveRequest) (*pb.MakeMoveResponse, error) {
	return &pb.MakeMoveResponse{Match: &pb.Match{Id: "plain"}}, nil
}

func (*farEnd) WatchMatch(_ *pb.WatchMatchRequest, stream pb.GameService_WatchMatchServer) error {
	return stream.Send(&pb.WatchMatchResponse{Match: &pb.Match{Id: "plain", Revision: 1}})
}

// A rig is a client, its far end, and the failures that the client has retried.
type rig struct {
	*farEnd
	t       *testing.T
	hall    *Client
	retried atomic.Int32
}

func newRig(t *testing.T, options ...Option) *rig {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	far := &farEnd{fates: make(chan codes.Code, 9), frames: make(chan *pb.RequestFrame, 99), hungUp: make(chan struct{}, 9)}
	server, r := grpc.NewServer(), &rig{farEnd: far, t: t}
	pb.RegisterGameServiceServer(server, far)
	go server.Serve(listener)
	t.Cleanup(server.Stop)
	options = append(options, WithOnRetry(func(*Error) { r.retried.Add(1) }))
	if r.hall, err = NewClient(listener.Addr().String(), options...); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.hall.Close() })
	return r
}

func soon[T any](t *testing.T, from <-chan T) T {
	t.Helper()
	select {
	case value := <-from:
		return value
	case <-time.After(time.Minute):
		t.Fatal("nothing came")
		panic("unreachable")
	}
}

func (r *rig) hear() *pb.RequestFrame { return soon(r.t, r.frames) }

type result struct {
	match *pb.Match
	err   error
}

// watch reads a watch no faster than the test takes its results.
func (r *rig) watch(options ...CallOption) <-chan result {
	results := make(chan result)
	go func() {
		defer close(results)
		for update, err := range r.hall.WatchMatch(r.t.Context(), &pb.WatchMatchRequest{MatchId: "m"}, options...) {
			select {
			case results <- result{update.GetMatch(), err}:
			case <-r.t.Context().Done():
			}
		}
	}()
	return results
}

func (r *rig) move(ctx context.Context, text string, options ...CallOption) <-chan result {
	results := make(chan result, 1)
	go func() {
		moved, err := r.hall.MakeMove(ctx, &pb.MakeMoveRequest{MatchId: "m", Move: TextMove(text)}, options...)
		results <- result{moved.GetMatch(), err}
	}()
	return results
}

func (r *rig) expect(from <-chan result, id string, revision int32) {
	r.t.Helper()
	if got := soon(r.t, from); got.err != nil || got.match.GetId() != id || got.match.GetRevision() != revision {
		r.t.Fatalf("got %v, %v, and not %s at %d", got.match, got.err, id, revision)
	}
}

func (r *rig) expectCancel(of *pb.RequestFrame) {
	r.t.Helper()
	if frame := r.hear(); frame.GetCancel() == nil || frame.Id != of.Id {
		r.t.Fatalf("got %v, and not the cancel of %d", frame, of.Id)
	}
}

func update(to *pb.RequestFrame, revision int32) *pb.ResponseFrame {
	response := &pb.WatchMatchResponse{Match: &pb.Match{Id: "m", Revision: revision}}
	return &pb.ResponseFrame{Id: to.Id, Response: &pb.ResponseFrame_WatchMatch{WatchMatch: response}}
}

func moved(to *pb.RequestFrame, revision int32) *pb.ResponseFrame {
	response := &pb.MakeMoveResponse{Match: &pb.Match{Id: "m", Revision: revision}}
	return &pb.ResponseFrame{Id: to.Id, Done: true, WatchId: to.WatchId, Response: &pb.ResponseFrame_MakeMove{MakeMove: response}}
}

func refused(to *pb.RequestFrame, code, reason string) *pb.ResponseFrame {
	refusal := &pb.Refusal{Code: code, Reason: reason, Message: "no"}
	return &pb.ResponseFrame{Id: to.Id, Done: true, Response: &pb.ResponseFrame_Refusal{Refusal: refusal}}
}

func TestWatchesAndCallsShareOneStreamAndAnAnswerIsAlsoAnUpdate(t *testing.T) {
	r := newRig(t, WithOperatorKey("key"))
	r.expect(r.move(t.Context(), "e4"), "plain", 0)
	seat := r.watch(AsSeat(0))
	bySeat := r.hear()
	r.watch(Token("t"))
	byToken := r.hear()
	moving := r.move(t.Context(), "e4", AsSeat(0))
	call := r.hear()
	if bySeat.Seat == nil || byToken.Seat != nil || byToken.Credential != "t" || call.OperatorKey != "key" || call.WatchId != bySeat.Id {
		t.Fatalf("got %v, %v and %v", bySeat, byToken, call)
	}
	r.say(moved(call, 2))
	r.expect(moving, "m", 2)
	r.expect(seat, "m", 2)

	ctx, giveUp := context.WithCancel(t.Context())
	moving = r.move(ctx, "e5", AsSeat(0))
	call = r.hear()
	giveUp()
	r.expectCancel(call)
	r.say(moved(call, 3))
	r.expect(seat, "m", 3)
	if err := soon(t, moving).err; !errors.Is(err, context.Canceled) || r.streams.Load() != 1 {
		t.Errorf("got %v, on %d streams", err, r.streams.Load())
	}
}

func TestARefusalInAFrameIsRetriedOrReturnedAsAnyOther(t *testing.T) {
	r := newRig(t)
	r.watch()
	r.hear()
	moving := r.move(t.Context(), "e4")
	first := r.hear()
	r.say(refused(first, "resource_exhausted", "BUSY"))
	second := r.hear()
	r.say(refused(second, "failed_precondition", "ILLEGAL_MOVE"))
	err := soon(t, moving).err
	if !errors.Is(err, ErrIllegalMove) || !errors.Is(err, ErrFailedPrecondition) || !proto.Equal(first.GetMakeMove(), second.GetMakeMove()) {
		t.Errorf("got %#v after %v and %v", err, first, second)
	}
}

func TestASlowReaderHoldsUpNobodyAndLosesNothing(t *testing.T) {
	r := newRig(t)
	slow := r.watch()
	first := r.hear()
	quick := r.watch()
	other := r.hear()
	for revision := range int32(1000) {
		r.say(update(first, revision+1))
	}
	r.say(update(other, 7))
	r.expect(quick, "m", 7)
	r.expectCancel(first)
	for revision := int32(1); revision <= mostUnread+9; {
		select {
		case got := <-slow:
			if got.match.GetRevision() != revision {
				t.Fatalf("got %v in place of revision %d", got, revision)
			}
			revision++
		case again := <-r.frames:
			for ahead := range int32(9) {
				r.say(update(again, again.GetWatchMatch().GetAfterRevision()+ahead+1))
			}
		case <-time.After(time.Minute):
			t.Fatalf("revision %d never came", revision)
		}
	}
	if r.retried.Load() != 0 {
		t.Error("the program was told of a failure")
	}
}

func TestABrokenStreamFailsItsCallsAndItsWatchesResumeOnAnother(t *testing.T) {
	r := newRig(t, WithRetryFor(0))
	watch := r.watch()
	r.say(update(r.hear(), 1))
	r.expect(watch, "m", 1)
	moving := r.move(t.Context(), "e4")
	r.hear()
	r.hangUp()
	if err := soon(t, moving).err; !errors.Is(err, ErrUnavailable) {
		t.Errorf("got %v", err)
	}
	r.say(refused(r.hear(), "unavailable", "SHUTTING_DOWN"))
	if again := r.hear(); again.GetWatchMatch().GetAfterRevision() != 1 || r.streams.Load() != 3 {
		t.Errorf("got %v on stream %d", again, r.streams.Load())
	}
}

func TestClosingTheClientEndsAWatchThatHasMoreToRead(t *testing.T) {
	r := newRig(t)
	next, stop := iter.Pull2(r.hall.WatchMatch(t.Context(), nil))
	defer stop()
	go func() {
		frame := <-r.frames
		r.say(update(frame, 1), update(frame, 2))
	}()
	next()
	r.hall.Close()
	if _, err, _ := next(); !errors.Is(err, ErrClosed) {
		t.Errorf("got %v", err)
	}
	soon(t, r.hungUp)
}

func TestTheStreamClosesAWhileAfterItsLastWatch(t *testing.T) {
	r := newRig(t)
	r.hall.linger = 200 * time.Millisecond
	go func() { r.say(update(<-r.frames, 1)) }()
	for range r.hall.WatchMatch(t.Context(), nil) {
		time.Sleep(3 * r.hall.linger)
		if len(r.hungUp) > 0 {
			t.Error("the stream closed under a watch")
		}
		break
	}
	soon(t, r.hungUp)
	r.expect(r.move(t.Context(), "e4"), "plain", 0)
}

func TestAWatchFallsBackUnnoticedAndThatIsRememberedForATime(t *testing.T) {
	for name, fate := range map[string]codes.Code{"lacking": codes.Unimplemented, "refused": codes.Unavailable, "swallowed": swallowed} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, WithSilence(3*time.Second))
			r.fates <- fate
			r.fates <- fate
			r.expect(r.watch(), "plain", 1)
			tries := r.streams.Load()
			r.expect(r.watch(), "plain", 1)
			if r.streams.Load() != tries || r.retried.Load() != 0 {
				t.Errorf("it tried %d streams, and told of %d failures", r.streams.Load(), r.retried.Load())
			}
			if fate != swallowed {
				r.hall.plainUntil.Store(new(time.Now()))
				r.watch()
				r.hear()
			}
		})
	}
}

func TestAServerThatWasDownDoesNotLeaveAWatchOnTheFallback(t *testing.T) {
	r := newRig(t)
	r.fates <- codes.Unavailable
	watch := r.watch()
	r.say(update(r.hear(), 1))
	r.expect(watch, "m", 1)
}

func TestInterceptorsSeeEachCallAndTheirTraceIsCarried(t *testing.T) {
	seen := make(chan string, 9)
	traced := func(ctx context.Context, method string) context.Context {
		seen <- method
		return metadata.AppendToOutgoingContext(ctx, "traceparent", "00-1")
	}
	r := newRig(t, WithDialOptions(
		grpc.WithChainUnaryInterceptor(func(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, next grpc.UnaryInvoker, options ...grpc.CallOption) error {
			return next(traced(ctx, method), method, request, reply, conn, options...)
		}),
		grpc.WithStreamInterceptor(func(ctx context.Context, kind *grpc.StreamDesc, conn *grpc.ClientConn, method string, next grpc.Streamer, options ...grpc.CallOption) (grpc.ClientStream, error) {
			return next(traced(ctx, method), kind, conn, method, options...)
		}),
	))
	r.watch()
	watch := r.hear()
	r.move(t.Context(), "e4")
	call := r.hear()
	methods := []string{<-seen, <-seen}
	want := []string{pb.GameService_WatchMatch_FullMethodName, pb.GameService_MakeMove_FullMethodName}
	if !slices.Equal(methods, want) || watch.Traceparent != "00-1" || call.Traceparent != "00-1" {
		t.Errorf("they saw %v, and the frames were %v and %v", methods, watch, call)
	}
}

func TestWhatNoFrameCanCarryGoesThePlainWayAndHarmsNoWatch(t *testing.T) {
	r := newRig(t)
	watch := r.watch()
	watching := r.hear()
	r.expect(r.move(metadata.AppendToOutgoingContext(t.Context(), "tenant", "7"), "e4"), "plain", 0)
	r.expect(r.move(t.Context(), strings.Repeat("x", 100_000)), "plain", 0)
	if err := soon(t, r.move(t.Context(), "\xff")).err; !errors.Is(err, ErrInternal) {
		t.Errorf("text that is not UTF-8 got %v", err)
	}
	r.say(update(watching, 1))
	r.expect(watch, "m", 1)
}

type signer struct{}

func (signer) RequireTransportSecurity() bool { return false }
func (signer) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return map[string]string{"authorization": "Bearer t"}, nil
}

type tracer struct{}

func (tracer) TagRPC(ctx context.Context, _ *stats.RPCTagInfo) context.Context   { return ctx }
func (tracer) TagConn(ctx context.Context, _ *stats.ConnTagInfo) context.Context { return ctx }
func (tracer) HandleRPC(context.Context, stats.RPCStats)                         {}
func (tracer) HandleConn(context.Context, stats.ConnStats)                       {}

func TestHooksThatWouldMissAFrameKeepWatchesPlain(t *testing.T) {
	for name, hook := range map[string]grpc.DialOption{
		"credentials": grpc.WithPerRPCCredentials(signer{}),
		"stats":       grpc.WithStatsHandler(tracer{}),
		"call option": grpc.WithDefaultCallOptions(grpc.OnFinish(func(error) {})),
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, WithDialOptions(hook))
			r.expect(r.watch(), "plain", 1)
		})
	}
}
