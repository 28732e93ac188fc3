package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync/atomic"
	"time"

	pb "turnhall/gen/turnhallv1"
)

// followIdly makes guests who each follow their own feed and do nothing else. After its two stages
// it answers each line of input with the heartbeats that they have had, and the CPU that it has used.
func followIdly(j job) {
	start := time.Now()
	line := pb.NewGameServiceClient(dial(j.Addresses[0]))
	keys := make([]string, j.Watchers)
	stage("created", len(keys), callers, func(n int) {
		request := &pb.CreateGuestRequest{Name: fmt.Sprint("Guest ", n), RequestId: rand.Text()}
		keys[n] = must(line.CreateGuest(context.Background(), request)).Key
	})

	lines := connections(j)
	var heartbeats atomic.Int64
	stage("following", len(keys), callers, func(n int) {
		request := &pb.WatchChangesRequest{}
		feed := must(lines[n/j.PerConnection].WatchChanges(bearing(keys[n]), request, waiting))
		expectHeartbeat(feed)
		go func() {
			for {
				expectHeartbeat(feed)
				heartbeats.Add(1)
			}
		}()
	})

	for {
		totals := sample(start)
		totals["heartbeats"] = heartbeats.Load()
		say(totals)
		must(input.ReadBytes('\n'))
	}
}

func expectHeartbeat(feed pb.GameService_WatchChangesClient) {
	if changes := must(feed.Recv()).Changes; len(changes) > 0 {
		fail("a user with no match was told of the match %s", changes[0].Id)
	}
}
