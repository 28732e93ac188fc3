package main

import (
	"context"
	"crypto/rand"
	mathrand "math/rand/v2"
	"runtime"
	"sync"
	"time"

	"golang.org/x/net/websocket"
	"google.golang.org/protobuf/proto"

	pb "turnhall/gen/turnhallv1"
)

const mostFrames = 256

// A multiplexed is one lasting connection. Frames that are ready together leave in one message.
type multiplexed struct {
	outgoing chan *pb.RequestFrame

	mu      sync.Mutex
	lastID  uint32
	hearers map[uint32]chan response
}

type response struct {
	*pb.ResponseFrame
	at time.Time
}

// connect opens a connection to one of the job's servers, and fails the run if it breaks.
func connect(j job, queue int) *multiplexed {
	send, receive, err := open(j)
	check(err)
	m := &multiplexed{outgoing: make(chan *pb.RequestFrame, queue), hearers: map[uint32]chan response{}}
	go func() {
		for frame := range m.outgoing {
			// The other tables that one message has woken come first.
			for waiting := -1; len(m.outgoing) > waiting; runtime.Gosched() {
				waiting = len(m.outgoing)
			}
			frames := []*pb.RequestFrame{frame}
			for len(m.outgoing) > 0 && len(frames) < mostFrames {
				frames = append(frames, <-m.outgoing)
			}
			check(send(&pb.MultiplexRequest{Frames: frames}))
		}
	}()
	go func() {
		for {
			for _, frame := range must(receive()).Frames {
				m.deliver(frame)
			}
		}
	}()
	return m
}

func open(j job) (
	send func(*pb.MultiplexRequest) error, receive func() (*pb.MultiplexResponse, error), err error,
) {
	server := mathrand.IntN(len(j.Addresses))
	if j.Way != "websocket" {
		stream, err := pb.NewGameServiceClient(dial(j.Addresses[server])).Multiplex(context.Background(), waiting)
		if err != nil {
			return nil, nil, err
		}
		return stream.Send, stream.Recv, nil
	}
	address := j.WebSockets[server]
	socket, err := websocket.Dial("ws://"+address+"/ws", "", "http://"+address)
	send = func(request *pb.MultiplexRequest) error {
		return websocket.Message.Send(socket, must(proto.Marshal(request)))
	}
	receive = func() (*pb.MultiplexResponse, error) {
		var data []byte
		if err := websocket.Message.Receive(socket, &data); err != nil {
			// Left open, thousands of these would use up the ports that new connections need.
			socket.Close()
			return nil, err
		}
		message := &pb.MultiplexResponse{}
		return message, proto.Unmarshal(data, message)
	}
	return send, receive, err
}

func (m *multiplexed) deliver(frame *pb.ResponseFrame) {
	if refusal := frame.GetRefusal(); refusal != nil {
		fail("%s", refusal.Message)
	}
	if watched := frame.GetWatchMatch(); watched != nil && watched.Match == nil {
		return
	}
	m.mu.Lock()
	hearer, watch := m.hearers[frame.Id], m.hearers[frame.WatchId]
	if frame.Done {
		delete(m.hearers, frame.Id)
	}
	m.mu.Unlock()
	hearer <- response{frame, time.Now()}
	if watch != nil {
		watch <- response{frame, time.Now()}
	}
}

// start sends a frame, and returns where all that answers it will come, but for heartbeats.
func (m *multiplexed) start(frame *pb.RequestFrame) chan response {
	hearer := make(chan response, 2)
	m.mu.Lock()
	m.lastID++
	frame.Id, m.hearers[m.lastID] = m.lastID, hearer
	m.mu.Unlock()
	m.outgoing <- frame
	return hearer
}

type multiplexTable struct {
	job
	lines    [2]*multiplexed
	made     *pb.CreateMatchResponse
	revision int32
	watchIDs []uint32
	watches  []chan response
}

var forAllMatches struct {
	sync.Once
	line *multiplexed
}

func newMultiplexTable(j job) table {
	t := &multiplexTable{job: j}
	for seat := range t.lines {
		if j.Way == "one-stream" {
			forAllMatches.Do(func() { forAllMatches.line = connect(j, 2*j.Tables) })
			t.lines[seat] = forAllMatches.line
		} else {
			t.lines[seat] = connect(j, 1)
		}
	}
	return t
}

func (t *multiplexTable) begin(s script) {
	request := &pb.CreateMatchRequest{
		Ruleset: t.Ruleset, Players: players[:s.Seats], Options: s.Options, RequestId: rand.Text(),
	}
	creating := t.lines[0].start(&pb.RequestFrame{Request: &pb.RequestFrame_CreateMatch{CreateMatch: request}})
	t.made = (<-creating).GetCreateMatch()
	t.revision, t.watches, t.watchIDs = t.made.Match.Revision, nil, nil
	for seat, token := range t.made.Tokens {
		frame := watchFrame(token, &pb.WatchMatchRequest{MatchId: t.made.Match.Id})
		t.watches = append(t.watches, t.lines[seat].start(frame))
		t.watchIDs = append(t.watchIDs, frame.Id)
	}
	t.expectUpdates()
}

func watchFrame(token string, request *pb.WatchMatchRequest) *pb.RequestFrame {
	return &pb.RequestFrame{Credential: token, Request: &pb.RequestFrame_WatchMatch{WatchMatch: request}}
}

// expectUpdates returns the time at which the last watcher had the table's revision.
func (t *multiplexTable) expectUpdates() (last time.Time) {
	for _, watch := range t.watches {
		heard := <-watch
		match := heard.GetWatchMatch().GetMatch()
		if match == nil {
			match = heard.GetMakeMove().GetMatch()
		}
		if match.GetRevision() != t.revision {
			fail("a watcher got revision %d in place of %d", match.GetRevision(), t.revision)
		}
		if heard.at.After(last) {
			last = heard.at
		}
	}
	return last
}

func (t *multiplexTable) move(m move, last bool) time.Time {
	answer := <-t.lines[m.Seat].start(&pb.RequestFrame{
		Credential: t.made.Tokens[m.Seat],
		WatchId:    t.watchIDs[m.Seat],
		Request:    &pb.RequestFrame_MakeMove{MakeMove: moveRequest(t.made.Match.Id, m, t.revision)},
	})
	match := answer.GetMakeMove().Match
	if over := match.Outcome != nil; over != last {
		fail("match %s left its script at revision %d", match.Id, match.Revision)
	}
	t.revision = match.Revision
	seen := t.expectUpdates()
	updates.Add(int64(len(t.watches)))
	for _, watch := range t.watches {
		if last && !(<-watch).Done {
			fail("a watch did not end with its game")
		}
	}
	return seen
}
