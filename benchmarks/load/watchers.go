package main

import (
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

	lines := connections(j)
	watches := make([]pb.GameService_WatchMatchClient, j.Watchers)
	watch := func(n int, after *int32) {
		match := created[n/2]
		request := &pb.WatchMatchRequest{
			MatchId: match.Match.Id, AfterRevision: after, EarlyHeartbeat: after != nil,
		}
		watches[n] = must(lines[n/j.PerConnection].WatchMatch(bearing(match.Tokens[n%2]), request, waiting))
	}
	stage("watching", j.Watchers, callers, func(n int) {
		watch(n, nil)
		expect(watches[n], created[n/2].Match.Revision)
	})

	stage("resumed", j.Watchers, j.Watchers, func(n int) {
		for {
			if _, err := watches[n].Recv(); err != nil {
				break
			}
		}
		watch(n, &created[n/2].Match.Revision)
		if match := must(watches[n].Recv()).Match; match != nil {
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
