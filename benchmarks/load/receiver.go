package main

import (
	"io"
	"net"
	"net/http"
	"sync"
	"time"
)

// receiveWebhooks accepts every webhook, on a loopback port. It answers each line of input with its
// address, how many different events it has had, and the CPU that it has used.
func receiveWebhooks() {
	start := time.Now()
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	var guard sync.Mutex
	events := map[string]bool{}
	accept := func(answer http.ResponseWriter, post *http.Request) {
		must(io.Copy(io.Discard, post.Body))
		guard.Lock()
		events[post.Header.Get("webhook-id")] = true
		guard.Unlock()
		answer.WriteHeader(http.StatusNoContent)
	}
	go func() { check(http.Serve(listener, http.HandlerFunc(accept))) }()

	for {
		totals := sample(start)
		guard.Lock()
		totals["address"], totals["events"] = listener.Addr().String(), len(events)
		guard.Unlock()
		say(totals)
		must(input.ReadBytes('\n'))
	}
}
