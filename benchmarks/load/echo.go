package main

import (
	"context"
	"crypto/rand"
	"time"

	"google.golang.org/grpc"

	pb "turnhall/gen/turnhallv1"
)

// An echoTable sends the requests that a Turnhall table would, and only gets them back.
type echoTable struct {
	lines [2]*grpc.ClientConn
	id    string
}

func newEchoTable(j job) table {
	return &echoTable{[2]*grpc.ClientConn{dial(j.Addresses[0]), dial(j.Addresses[0])}, rand.Text()}
}

func (t *echoTable) begin(script) {}

func (t *echoTable) move(m move, _ bool) time.Time {
	request, reply := moveRequest(t.id, m, 1), &pb.MakeMoveRequest{}
	check(t.lines[m.Seat].Invoke(context.Background(), "/Echo/Echo", request, reply))
	if reply.RequestId != request.RequestId {
		fail("the echo answered %v to %v", reply, request)
	}
	return time.Now()
}
