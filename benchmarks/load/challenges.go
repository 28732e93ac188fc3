package main

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "turnhall/gen/turnhallv1"
)

// playChallenges has two guests at each table challenge each other. It plays the job's batches of
// whole matches, and after each it reports and waits for a line of input, with no match in play.
func playChallenges(j job) {
	go failWhenStuck()
	start := time.Now()
	tables := make([]*challengeTable, j.Tables)
	for number := range tables {
		tables[number] = newChallengeTable(j)
	}
	played := 0
	for _, batch := range j.Batches {
		var playing sync.WaitGroup
		for number, t := range tables {
			playing.Go(func() {
				for game := played; game < played+batch; game++ {
					t.playThrough(j.Scripts[(game*j.Tables+number)%len(j.Scripts)])
				}
			})
		}
		playing.Wait()
		played += batch
		say(sample(start))
		must(input.ReadBytes('\n'))
	}
}

type challengeTable struct {
	*turnhallTable
	guests []*pb.Player
}

func newChallengeTable(j job) *challengeTable {
	t := &challengeTable{turnhallTable: newTurnhallTable(j).(*turnhallTable)}
	for seat, player := range players {
		request := &pb.CreateGuestRequest{Name: player.Name, RequestId: rand.Text()}
		guest := must(t.line(seat).CreateGuest(context.Background(), request))
		t.guests = append(t.guests, &pb.Player{UserId: guest.User.Id})
		t.seats = append(t.seats, bearing(guest.Key))
	}
	return t
}

func (t *challengeTable) playThrough(s script) {
	t.id = must(t.line(0).CreateMatch(t.seats[0], &pb.CreateMatchRequest{
		Ruleset: t.Ruleset, Players: t.guests, Settings: &pb.Settings{Rated: t.Rated}, RequestId: rand.Text(),
		// Every rated match has a clock, so the unrated ones get the same.
		Clock: &pb.Clock{Kind: &pb.Clock_PerMove{PerMove: durationpb.New(72 * time.Hour)}},
	})).Match.Id
	accept := &pb.JoinMatchRequest{MatchId: t.id, RequestId: rand.Text()}
	t.revision = must(t.line(1).JoinMatch(t.seats[1], accept)).Match.Revision
	t.watch(s)
	for number, m := range s.Moves {
		t.move(m, number == len(s.Moves)-1)
		moves.Add(1)
	}
	matches.Add(1)
}
