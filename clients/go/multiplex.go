package turnhall

import (
	"context"
	"io"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "turnhall/gen/turnhallv1"
)

const (
	// mostUnread is how many responses a watch may hold for its reader.
	mostUnread = 256
	// Together these keep a message well within the server's 4 MiB.
	largestFrame = 64 << 10
	mostFrames   = 32
)

var (
	errLost = status.Error(codes.Unavailable, "the connection was lost")
	// errReopen says that nothing has failed, but the watch is to be opened again from where its
	// reader has got to. It is a status because a program's own interceptors see it.
	errReopen = status.Error(codes.Unavailable, "the client opens this watch again")
)

// A multiplex is one Multiplex stream, which carries many calls and watches.
type multiplex struct {
	linger  time.Duration // How long it stays open with nothing on it.
	settled chan struct{} // It is closed once the ping is answered, or the stream has ended.
	settle  func()
	wake    chan struct{}

	mu        sync.Mutex
	answered  bool
	retired   bool
	usedAt    time.Time
	lastID    uint32
	exchanges map[uint32]*exchange
	watchIDs  map[subject]uint32
	outbox    []*pb.RequestFrame
}

// An exchange is one attempt of a call or a watch.
type exchange struct {
	id      uint32
	subject subject
	inbox   chan proto.Message
	ending  error // It is set before the inbox is closed, and is io.EOF for a clean end.
}

func openMultiplex(open func(context.Context) (grpc.ClientStream, error), linger time.Duration) *multiplex {
	m := &multiplex{
		linger:    linger,
		settled:   make(chan struct{}),
		wake:      make(chan struct{}, 1),
		usedAt:    time.Now(),
		exchanges: map[uint32]*exchange{},
		watchIDs:  map[subject]uint32{},
	}
	m.settle = sync.OnceFunc(func() { close(m.settled) })
	go m.run(open)
	return m
}

// reserve keeps the stream for a while longer, and reports whether it is open or may yet be.
func (m *multiplex) reserve() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.usedAt = time.Now()
	return !m.retired
}

func (m *multiplex) isOpen() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.answered && !m.retired
}

func (m *multiplex) opensWithin(ctx context.Context, limit time.Duration) bool {
	select {
	case <-m.settled:
	case <-time.After(limit):
	case <-ctx.Done():
	}
	return m.isOpen()
}

// start sends a frame, or returns nil if the stream is not open.
func (m *multiplex) start(frame *pb.RequestFrame) *exchange {
	e := &exchange{subject: subjectOf(frame)}
	if frame.GetWatchMatch() != nil || frame.GetWatchChanges() != nil {
		e.inbox = make(chan proto.Message, mostUnread)
	} else {
		e.inbox = make(chan proto.Message, 1)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.answered || m.retired {
		return nil
	}
	// Ids are not reused soon, since frames for one that was cancelled may be on their way.
	for e.id == 0 || m.exchanges[e.id] != nil {
		m.lastID++
		e.id = m.lastID
	}
	frame.Id, m.exchanges[e.id] = e.id, e
	if frame.GetWatchMatch() != nil {
		m.watchIDs[e.subject] = e.id
	} else {
		frame.WatchId = m.watchIDs[e.subject]
	}
	m.post(frame)
	return e
}

func (m *multiplex) cancel(e *exchange) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.abandon(e, status.Error(codes.Canceled, "the call was given up"))
}

// next waits for the next response, and copies it into reply.
func (e *exchange) next(ctx context.Context, reply proto.Message) error {
	if ctx.Err() == nil {
		select {
		case response, ok := <-e.inbox:
			if !ok {
				return e.ending
			}
			if response.ProtoReflect().Descriptor() != reply.ProtoReflect().Descriptor() {
				return status.Error(codes.Internal, "the server answered another call")
			}
			proto.Reset(reply)
			proto.Merge(reply, response)
			return nil
		case <-ctx.Done():
		}
	}
	return status.FromContextError(ctx.Err()).Err()
}

func (m *multiplex) run(open func(context.Context) (grpc.ClientStream, error)) {
	ctx, hangUp := context.WithCancel(context.Background())
	defer hangUp()
	defer m.end()
	stream, err := open(ctx)
	if err != nil {
		return
	}
	go m.write(ctx, stream, hangUp)
	for {
		var message pb.MultiplexResponse
		if stream.RecvMsg(&message) != nil {
			return
		}
		m.receive(&message)
	}
}

func (m *multiplex) write(ctx context.Context, stream grpc.ClientStream, hangUp func()) {
	ticks := time.Tick(m.linger)
	// A send fails only on a broken stream, and the reader then ends it.
	for err := stream.SendMsg(&pb.MultiplexRequest{}); err == nil; {
		frames, finished := m.take()
		switch {
		case finished:
			hangUp()
			return
		case len(frames) > 0:
			err = stream.SendMsg(&pb.MultiplexRequest{Frames: frames})
		default:
			select {
			case <-m.wake:
			case <-ticks:
			case <-ctx.Done():
				return
			}
		}
	}
}

// take returns the frames for one message, and whether the stream has no further use.
func (m *multiplex) take() (frames []*pb.RequestFrame, finished bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.exchanges) == 0 && (m.retired || time.Since(m.usedAt) >= m.linger) {
		m.retired = true
		return nil, true
	}
	if len(m.outbox) > mostFrames {
		frames, m.outbox = m.outbox[:mostFrames], m.outbox[mostFrames:]
	} else {
		frames, m.outbox = m.outbox, nil
	}
	return frames, false
}

func (m *multiplex) receive(message *pb.MultiplexResponse) {
	defer m.settle()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.answered = true
	for _, frame := range message.Frames {
		m.route(frame)
	}
}

func (m *multiplex) end() {
	defer m.settle()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.retired = true
	for _, e := range m.exchanges {
		m.finish(e, errLost)
	}
}

// The methods below need the lock to be held.

func (m *multiplex) route(frame *pb.ResponseFrame) {
	body := bodyOf(frame, "response")
	// The watch is owed this even if the call has been given up.
	if watch := m.exchanges[frame.WatchId]; watch != nil {
		m.deliver(watch, updateIn(body))
	}
	e := m.exchanges[frame.Id]
	if e == nil {
		return
	}
	if refusal := frame.GetRefusal(); refusal != nil {
		// A new stream may reach a server that is staying.
		m.retired = m.retired || refusal.Reason == "SHUTTING_DOWN"
		m.finish(e, statusOf(refusal))
		return
	}
	if body != nil {
		m.deliver(e, body)
	}
	if frame.Done {
		m.finish(e, io.EOF)
	}
}

func (m *multiplex) deliver(e *exchange, response proto.Message) {
	select {
	case e.inbox <- response:
	default:
		m.abandon(e, errReopen)
	}
}

func (m *multiplex) abandon(e *exchange, ending error) {
	if m.finish(e, ending) {
		m.post(&pb.RequestFrame{Id: e.id, Request: &pb.RequestFrame_Cancel{Cancel: &pb.Cancel{}}})
	}
}

// finish reports whether the exchange was still open.
func (m *multiplex) finish(e *exchange, ending error) bool {
	if m.exchanges[e.id] != e {
		return false
	}
	delete(m.exchanges, e.id)
	if m.watchIDs[e.subject] == e.id {
		delete(m.watchIDs, e.subject)
	}
	m.usedAt, e.ending = time.Now(), ending
	close(e.inbox)
	return true
}

func (m *multiplex) post(frame *pb.RequestFrame) {
	m.outbox = append(m.outbox, frame)
	select {
	case m.wake <- struct{}{}:
	default:
	}
}
