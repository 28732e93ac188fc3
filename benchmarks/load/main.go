// Command load is the benchmarks' load generator. It reads a job as one line of JSON, and prints
// what it counts as lines of JSON.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/netip"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"time"
)

// How long the server may do nothing before the run is given up.
const patience = 2 * time.Minute

type job struct {
	Protocol      string
	Way           string
	Addresses     []string
	WebSockets    []string
	Ruleset       string
	Scripts       []script
	Tables        int
	Watched       bool
	Credentials   bool
	Warm          float64
	Seconds       float64
	Samples       int
	Rate          float64
	Watchers      int
	PerConnection int `json:"per_connection"`
	Rated         bool
	Batches       []int
}

// A script is a whole game, worked out beforehand so that the generator needs no rules.
type script struct {
	Seats   int
	Options map[string]string
	Moves   []move
}

type move struct {
	Seat     int
	Notation string
}

var input = bufio.NewReader(os.Stdin)

func main() {
	// One thread leaves the other cores to the server, and never spins in search of work.
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(400)

	var j job
	check(json.Unmarshal(must(input.ReadBytes('\n')), &j))
	for _, address := range slices.Concat(j.Addresses, j.WebSockets) {
		if !must(netip.ParseAddrPort(address)).Addr().IsLoopback() {
			fail("%s is not on loopback", address)
		}
	}
	switch j.Protocol {
	case "turnhall":
		if j.Way == "unary" {
			play(j, newTurnhallTable)
		} else {
			play(j, newMultiplexTable)
		}
	case "peer":
		play(j, newPeerTable)
	case "echo":
		play(j, newEchoTable)
	case "watchers":
		watchIdly(j)
	case "users":
		followIdly(j)
	case "challenges":
		playChallenges(j)
	case "receiver":
		receiveWebhooks()
	default:
		fail("there is no protocol %q", j.Protocol)
	}
}

func say(line map[string]any) {
	check(json.NewEncoder(os.Stdout).Encode(line))
}

// Any failure ends the run, so that no figure counts a refusal as a move.
func fail(format string, values ...any) {
	fmt.Fprintf(os.Stderr, format+"\n", values...)
	os.Exit(1)
}

func check(err error) {
	if err != nil {
		fail("%v", err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func duration(seconds float64) time.Duration {
	return time.Duration(seconds * float64(time.Second))
}
