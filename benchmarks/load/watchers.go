package main

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"

	pb "turnhall/gen/turnhallv1"
)

// How many calls are in flight while matches are created or moved in.
const callers = 64

// Calls wait for a connection that is being made again, as those of our clients do.
var waiting = grpc.WaitForReady(true)

// watchIdly has both seats of many matches watch. It reports each stage, and then waits for a line
// of input, so that the harness can weigh the server or restart it.
func watchIdly(j job) {
	line := pb.NewGameServiceClient(dial(j.Addresses[0]))
	game := j.Scripts[0]
	created := make([]*pb.CreateMatchResponse, (j.Watchers+1)/2)
	stage("created", len(created), callers, func(n int) { created[n] = create(line, j.Ruleset, game) })

	watcher := watchers(j)
	watches := make([]nextResponse, j.Watchers)
	watch := func(n int, after *int32) {
		match := created[n/2]
		request := &pb.WatchMatchRequest{
			MatchId: match.Match.Id, AfterRevision: after, EarlyHeartbeat: after != nil,
		}
		watches[n] = watcher(n, match.Tokens[n%2], request)
	}
	stage("watching", j.Watchers, callers, func(n int) {
		watch(n, nil)
		expect(watches[n], created[n/2].Match.Revision)
	})

	stage("resumed", j.Watchers, j.Watchers, func(n int) {
		for {
			if _, err := watches[n](); err != nil {
				break
			}
		}
		watch(n, &created[n/2].Match.Revision)
		if match := must(watches[n]()).Match; match != nil {
			fail("a resumed watcher got revision %d again", match.Revision)
		}
	})
	stage("moved", len(created), callers, func(n int) {
		first, match := game.Moves[0], created[n].Match
		request := moveRequest(match.Id, first, match.Revision)
		must(line.MakeMove(bearing(created[n].Tokens[first.Seat]), request, waiting))
	})
	stage("updated", j.Watchers, callers, func(n int) {
		expect(watches[n], created[n/2].Match.Revision+1)
	})
}

// watchers returns a function that opens the nth watch, in the job's way.
func watchers(j job) func(n int, token string, request *pb.WatchMatchRequest) nextResponse {
	if j.Way == "unary" {
		lines := connections(j)
		return func(n int, token string, request *pb.WatchMatchRequest) nextResponse {
			return must(lines[n/j.PerConnection].WatchMatch(bearing(token), request, waiting)).Recv
		}
	}
	return func(_ int, token string, request *pb.WatchMatchRequest) nextResponse {
		send, receive, err := open(j)
		// While the server is away, they try as often as gRPC's connections do at first.
		for ; err != nil; send, receive, err = open(j) {
			time.Sleep(time.Second + rand.N(time.Second))
		}
		frame := watchFrame(token, request)
		frame.Id = 1
		check(send(&pb.MultiplexRequest{Frames: []*pb.RequestFrame{frame}}))
		var frames []*pb.ResponseFrame
		return func() (*pb.WatchMatchResponse, error) {
			for len(frames) == 0 {
				message, err := receive()
				if err != nil {
					return nil, err
				}
				frames = message.Frames
			}
			frame := frames[0]
			if frames = frames[1:]; frame.Done {
				fail("a watch ended: %v", frame)
			}
			return frame.GetWatchMatch(), nil
		}
	}
}

// connections returns as many as the job's watchers need.
func connections(j job) []pb.GameServiceClient {
	lines := make([]pb.GameServiceClient, (j.Watchers-1)/j.PerConnection+1)
	for n := range lines {
		lines[n] = pb.NewGameServiceClient(dial(j.Addresses[0]))
	}
	return lines
}

// stage calls `each` with every number below `count`, so many at a time.
func stage(name string, count, atOnce int, each func(int)) {
	start := time.Now()
	var next, done atomic.Int64
	giveUp := time.AfterFunc(2*patience, func() { fail("%s: only %d of %d", name, done.Load(), count) })
	var working sync.WaitGroup
	for range atOnce {
		working.Go(func() {
			for n := int(next.Add(1)) - 1; n < count; n = int(next.Add(1)) - 1 {
				each(n)
				done.Add(1)
			}
		})
	}
	working.Wait()
	giveUp.Stop()
	say(map[string]any{"stage": name, "count": done.Load(), "seconds": time.Since(start).Seconds()})
	must(input.ReadBytes('\n'))
}
