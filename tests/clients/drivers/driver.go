// Carries out the orders of tests/clients/remote.py with the Go client.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"reflect"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"turnhall"
	"turnhall/gen/starslidev1"
	pb "turnhall/gen/turnhallv1"
)

type order struct {
	ID, Client  int
	Close, Play bool
	Address     string
	Settings    struct {
		OperatorKey      string   `json:"operator_key"`
		RetryFor         *float64 `json:"retry_for"`
		Timeout, Silence *float64
		Credential       string
		Credentials      []string
	}
	Method  string
	Request []byte
	Caller  struct {
		Token  string
		AsSeat *int32 `json:"as_seat"`
	}
	Dawdle float64
	Form   *form
}

type form struct {
	Name   string
	Values object
}

func (f form) move() *pb.Move {
	values := map[string]string{}
	for name, value := range f.Values {
		values[name] = fmt.Sprint(value)
		if items, isPick := value.([]any); isPick {
			var picked []string
			for _, item := range items {
				picked = append(picked, fmt.Sprint(item))
			}
			values[name] = turnhall.Pick(picked...)
		}
	}
	return turnhall.FormMove(f.Name, values)
}

type object = map[string]any

var kinds = map[string]error{
	"Aborted":            turnhall.ErrAborted,
	"DeadlineExceeded":   turnhall.ErrDeadlineExceeded,
	"FailedPrecondition": turnhall.ErrFailedPrecondition,
	"IllegalMove":        turnhall.ErrIllegalMove,
	"Internal":           turnhall.ErrInternal,
	"InvalidArgument":    turnhall.ErrInvalidArgument,
	"MatchOver":          turnhall.ErrMatchOver,
	"NotFound":           turnhall.ErrNotFound,
	"NotYourTurn":        turnhall.ErrNotYourTurn,
	"OutOfRange":         turnhall.ErrOutOfRange,
	"PermissionDenied":   turnhall.ErrPermissionDenied,
	"ResourceExhausted":  turnhall.ErrResourceExhausted,
	"SeatTaken":          turnhall.ErrSeatTaken,
	"StaleRevision":      turnhall.ErrStaleRevision,
	"Unauthenticated":    turnhall.ErrUnauthenticated,
	"Unavailable":        turnhall.ErrUnavailable,
	"UnreadableMove":     turnhall.ErrUnreadableMove,
}

var printing sync.Mutex

func tell(news object) {
	printing.Lock()
	defer printing.Unlock()
	check(json.NewEncoder(os.Stdout).Encode(news))
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func length(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }

func describe(err error) object {
	var refusal *turnhall.Error
	if !errors.As(err, &refusal) {
		return object{"sentence": err.Error()}
	}
	names := []string{}
	for name, kind := range kinds {
		if errors.Is(err, kind) {
			names = append(names, name)
		}
	}
	return object{"kinds": names, "code": int(refusal.Code), "reason": refusal.Reason, "sentence": err.Error()}
}

func oneAtATime(credentials []string) func(context.Context) (string, error) {
	return func(context.Context) (string, error) {
		time.Sleep(20 * time.Millisecond)
		if len(credentials) == 0 {
			return "", errors.New("signed out")
		}
		next := credentials[0]
		credentials = credentials[1:]
		return next, nil
	}
}

func (o order) connect() *turnhall.Client {
	options := []turnhall.Option{
		turnhall.WithCredential(o.Settings.Credential),
		turnhall.WithOperatorKey(o.Settings.OperatorKey),
		turnhall.WithOnRetry(func(err *turnhall.Error) { tell(object{"to": o.Client, "error": describe(err)}) }),
	}
	if o.Settings.Credentials != nil {
		options = append(options, turnhall.WithCredentialFunc(oneAtATime(o.Settings.Credentials)))
	}
	set := func(option func(time.Duration) turnhall.Option, seconds *float64) {
		if seconds != nil {
			options = append(options, option(length(*seconds)))
		}
	}
	set(turnhall.WithTimeout, o.Settings.Timeout)
	set(turnhall.WithRetryFor, o.Settings.RetryFor)
	set(turnhall.WithSilence, o.Settings.Silence)
	return must(turnhall.NewClient(o.Address, options...))
}

func (o order) send(message proto.Message) {
	tell(object{"to": o.ID, "message": must(proto.MarshalOptions{}.MarshalAppend([]byte{}, message))})
	time.Sleep(length(o.Dawdle))
}

func relay[M proto.Message](o order, stream iter.Seq2[M, error]) error {
	for message, err := range stream {
		if err != nil {
			return err
		}
		o.send(message)
	}
	return nil
}

func (o order) obey(ctx context.Context, hall *turnhall.Client) error {
	method := reflect.ValueOf(hall).MethodByName(o.Method)
	request := reflect.New(method.Type().In(1).Elem())
	check(proto.Unmarshal(o.Request, request.Interface().(proto.Message)))
	caller := []turnhall.CallOption{turnhall.Token(o.Caller.Token)}
	if o.Caller.AsSeat != nil {
		caller = append(caller, turnhall.AsSeat(*o.Caller.AsSeat))
	}
	switch request := request.Interface().(type) {
	case *pb.MakeMoveRequest:
		if o.Form != nil {
			request.Move = o.Form.move()
		}
	case *pb.WatchChangesRequest:
		return relay(o, hall.WatchChanges(ctx, request, caller...))
	case *pb.WatchMatchRequest:
		if o.Play {
			return o.play(ctx, hall, request.MatchId, caller)
		}
		return relay(o, hall.WatchMatch(ctx, request, caller...))
	}
	results := method.CallSlice([]reflect.Value{reflect.ValueOf(ctx), request, reflect.ValueOf(caller)})
	if !results[1].IsNil() {
		return results[1].Interface().(error)
	}
	o.send(results[0].Interface().(proto.Message))
	return nil
}

// play watches a StarSlide match, and moves whenever the seat may, by the game's own messages.
func (o order) play(ctx context.Context, hall *turnhall.Client, id string, caller []turnhall.CallOption) error {
	watch := &pb.WatchMatchRequest{MatchId: id, AfterRevision: proto.Int32(0)}
	for update, err := range hall.WatchMatch(ctx, watch, caller...) {
		if err != nil {
			return err
		}
		o.send(update)
		moves := update.Match.LegalMoves
		if len(moves) == 0 {
			continue
		}
		view := must(turnhall.Unpack[*starslidev1.View](update.Match.View))
		chosen := must(turnhall.Unpack[*starslidev1.Move](moves[int(view.MovesMade)%len(moves)].Detail))
		move := &pb.MakeMoveRequest{MatchId: id, Move: must(turnhall.TypedMove(chosen)), SeenRevision: update.Match.Revision}
		if _, err := hall.MakeMove(ctx, move, caller...); err != nil {
			return err
		}
	}
	return nil
}

func main() {
	clients := map[int]*turnhall.Client{}
	for orders := json.NewDecoder(os.Stdin); orders.More(); {
		var o order
		check(orders.Decode(&o))
		switch hall := clients[o.Client]; {
		case o.Close:
			check(hall.Close())
		case hall == nil:
			clients[o.Client] = o.connect()
		default:
			go func() {
				if err := o.obey(context.Background(), hall); err != nil {
					tell(object{"to": o.ID, "error": describe(err)})
				} else {
					tell(object{"to": o.ID})
				}
			}()
		}
	}
}
