package main

import (
	"context"
	"crypto/rand"
	"io"
	mathrand "math/rand/v2"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"

	pb "turnhall/gen/turnhallv1"
)

var players = []*pb.Player{{Name: "North"}, {Name: "South"}}

type turnhallTable struct {
	job
	// Each seat has a connection of its own to each replica.
	lines    [2][]pb.GameServiceClient
	id       string
	revision int32
	seats    []context.Context
	watches  []pb.GameService_WatchMatchClient
	heard    chan time.Time
}

func newTurnhallTable(j job) table {
	t := &turnhallTable{job: j, heard: make(chan time.Time, len(players))}
	for seat := range t.lines {
		for _, address := range j.Addresses {
			t.lines[seat] = append(t.lines[seat], pb.NewGameServiceClient(dial(address)))
		}
	}
	return t
}

func dial(address string) *grpc.ClientConn {
	return must(grpc.NewClient(
		"passthrough:///"+address,
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithNoProxy(),
		// Fixed windows spare both ends the pings by which gRPC would size them.
		grpc.WithStaticStreamWindowSize(1<<20),
		grpc.WithStaticConnWindowSize(1<<20),
	))
}

func bearing(token string) context.Context {
	return metadata.AppendToOutgoingContext(context.Background(), "authorization", "Bearer "+token)
}

func create(line pb.GameServiceClient, ruleset string, s script) *pb.CreateMatchResponse {
	return must(line.CreateMatch(context.Background(), &pb.CreateMatchRequest{
		Ruleset: ruleset, Players: players[:s.Seats], Options: s.Options, RequestId: rand.Text(),
	}))
}

func moveRequest(id string, m move, seen int32) *pb.MakeMoveRequest {
	return &pb.MakeMoveRequest{
		MatchId: id, Move: &pb.Move{Notation: m.Notation}, RequestId: rand.Text(), SeenRevision: seen,
	}
}

type nextResponse func() (*pb.WatchMatchResponse, error)

// expect reads past heartbeats to the next update, which must be of this revision.
func expect(next nextResponse, revision int32) {
	for {
		if match := must(next()).Match; match != nil {
			if match.Revision != revision {
				fail("a watcher got revision %d in place of %d", match.Revision, revision)
			}
			return
		}
	}
}

func (t *turnhallTable) line(seat int) pb.GameServiceClient {
	return t.lines[seat][mathrand.IntN(len(t.Addresses))]
}

func (t *turnhallTable) begin(s script) {
	created := create(t.line(0), t.Ruleset, s)
	t.id, t.revision, t.seats = created.Match.Id, created.Match.Revision, nil
	for _, token := range created.Tokens {
		t.seats = append(t.seats, bearing(token))
	}
	if t.Watched {
		t.watch(s)
	}
}

func (t *turnhallTable) watch(s script) {
	t.watches = nil
	for seat, asSeat := range t.seats {
		request := &pb.WatchMatchRequest{MatchId: t.id}
		t.watches = append(t.watches, must(t.line(seat).WatchMatch(asSeat, request)))
	}
	for _, watch := range t.watches {
		expect(watch.Recv, t.revision)
		go t.follow(watch, t.revision, len(s.Moves))
	}
}

func (t *turnhallTable) follow(watch pb.GameService_WatchMatchClient, revision int32, left int) {
	for range left {
		revision++
		expect(watch.Recv, revision)
		updates.Add(1)
		t.heard <- time.Now()
	}
	if _, err := watch.Recv(); err != io.EOF {
		fail("a watch did not end with its game: %v", err)
	}
}

func (t *turnhallTable) move(m move, last bool) time.Time {
	match := must(t.line(m.Seat).MakeMove(t.seats[m.Seat], moveRequest(t.id, m, t.revision))).Match
	seen := time.Now()
	if over := match.Outcome != nil; over != last {
		fail("match %s left its script at revision %d", t.id, match.Revision)
	}
	t.revision = match.Revision
	for range t.watches {
		seen = <-t.heard
	}
	return seen
}
