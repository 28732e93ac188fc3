// What only this client has. The contract that all three keep is tested in tests/clients.

package turnhall

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/status"

	"turnhall/gen/planetbluev1"
	"turnhall/gen/starslidev1"
	pb "turnhall/gen/turnhallv1"
)

type fake struct {
	pb.UnimplementedGameServiceServer
	hungUp chan struct{}
}

func (*fake) Resign(_ context.Context, request *pb.ResignRequest) (*pb.ResignResponse, error) {
	return &pb.ResignResponse{Match: &pb.Match{Id: request.RequestId}}, nil
}

func (*fake) GetMatch(context.Context, *pb.GetMatchRequest) (*pb.GetMatchResponse, error) {
	return nil, status.Error(codes.Unavailable, "away")
}

func (f *fake) WatchMatch(_ *pb.WatchMatchRequest, stream pb.GameService_WatchMatchServer) error {
	defer close(f.hungUp)
	err := stream.Send(&pb.WatchMatchResponse{Match: &pb.Match{Revision: 1}})
	<-stream.Context().Done()
	return err
}

func serve(t *testing.T, options ...Option) (*Client, *fake) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server, f := grpc.NewServer(), &fake{hungUp: make(chan struct{})}
	pb.RegisterGameServiceServer(server, f)
	go server.Serve(listener)
	t.Cleanup(server.Stop)
	hall, err := NewClient(listener.Addr().String(), options...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { hall.Close() })
	return hall, f
}

var away = &Error{Code: codes.Unavailable}

func TestPausesAreRandomBelowACeilingThatDoublesUpToFiveSeconds(t *testing.T) {
	r := retries{budget: forever}
	for range 2 {
		for _, ms := range []time.Duration{100, 200, 400, 800, 1600, 3200, 5000, 5000} {
			ceiling := ms * time.Millisecond
			shortest, longest := forever, time.Duration(0)
			for range 1000 {
				trial := r
				pause, _ := trial.pauseAfter(away, time.Now())
				shortest, longest = min(shortest, pause), max(longest, pause)
			}
			if shortest > ceiling/10 || longest < ceiling*9/10 || longest > ceiling {
				t.Errorf("pauses ran from %v to %v under a ceiling of %v", shortest, longest, ceiling)
			}
			r.pauseAfter(away, time.Now())
		}
		r.recovered()
	}
}

func TestNoAttemptStartsAfterTheBudget(t *testing.T) {
	start := time.Now()
	call, poll := retries{budget: time.Second, started: start}, retries{budget: time.Second}
	if pause, again := call.pauseAfter(away, start.Add(time.Second-1)); !again || pause > 1 {
		t.Errorf("with a nanosecond left, got %v, %v", pause, again)
	}
	if _, again := call.pauseAfter(away, start.Add(time.Second)); again {
		t.Error("a call was retried after its budget")
	}
	if _, again := poll.pauseAfter(away, start.Add(time.Minute)); !again {
		t.Error("a long poll's wait was counted against it")
	}
}

func TestARequestThatIsSentTwiceGetsTwoIDs(t *testing.T) {
	hall, _ := serve(t)
	for _, request := range []*pb.ResignRequest{{MatchId: "m"}, nil} {
		first, _ := hall.Resign(t.Context(), request)
		second, err := hall.Resign(t.Context(), request)
		if err != nil || first.Match.Id == second.Match.Id || request.GetRequestId() != "" {
			t.Errorf("got %v, %v and %v, and the request became %v", first, second, err, request)
		}
	}
}

func TestCancellingBetweenAttemptsGivesTheContextsError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	hall, _ := serve(t, WithOnRetry(func(*Error) { cancel() }))
	if _, err := hall.GetMatch(ctx, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestLeavingAWatchHangsUp(t *testing.T) {
	hall, f := serve(t)
	for range hall.WatchMatch(t.Context(), nil) {
		break
	}
	<-f.hungUp
}

func TestCancellingAWatchYieldsTheContextsErrorLast(t *testing.T) {
	hall, f := serve(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range hall.WatchMatch(ctx, nil) {
		errs = append(errs, err)
		cancel()
	}
	if len(errs) != 2 || errs[0] != nil || !errors.Is(errs[1], context.Canceled) {
		t.Errorf("got %v", errs)
	}
	<-f.hungUp
}

func TestAClientGivenTLSDoesNotSpeakPlainly(t *testing.T) {
	tls := WithDialOptions(grpc.WithTransportCredentials(credentials.NewTLS(nil)))
	hall, _ := serve(t, tls, WithRetryFor(0), WithTimeout(time.Minute))
	if _, err := hall.Resign(t.Context(), nil); !strings.Contains(fmt.Sprint(err), "handshake") {
		t.Errorf("got %v", err)
	}
}

func TestAWrappedRefusalKeepsItsKindAndItsStatus(t *testing.T) {
	err := fmt.Errorf("moving: %w", &Error{Code: codes.FailedPrecondition, Reason: "ILLEGAL_MOVE"})
	if !errors.Is(err, ErrIllegalMove) || errors.Is(err, ErrNotYourTurn) || status.Code(err) != codes.FailedPrecondition {
		t.Errorf("%#v was misjudged", err)
	}
}

func TestUnpackNamesAWrongType(t *testing.T) {
	move, _ := TypedMove(&starslidev1.Move{Target: 4})
	_, err := Unpack[*planetbluev1.Move](move.Detail)
	if fmt.Sprint(err) != "this holds turnhall_starslide.v1.Move, not turnhall_planet_blue.v1.Move" {
		t.Errorf("got %v", err)
	}
	if _, err := Unpack[*planetbluev1.View](nil); !strings.Contains(fmt.Sprint(err), "holds nothing") {
		t.Errorf("got %v", err)
	}
}

func TestAPickIsAJSONArrayEvenWhenEmpty(t *testing.T) {
	form := FormMove("offer", map[string]string{"give": Pick("2C", `a"b`), "take": Pick()}).Form
	if form.Name != "offer" || form.Values["give"] != `["2C","a\"b"]` || form.Values["take"] != "[]" {
		t.Errorf("got %v", form)
	}
}

func TestClocksHoldTheirLengthsOfTime(t *testing.T) {
	bank := Bank(time.Minute, time.Second).GetBank()
	if bank.Initial.Seconds != 60 || bank.Increment.Seconds != 1 || PerMove(time.Hour).GetPerMove().Seconds != 3600 {
		t.Errorf("got %v and %v", bank, PerMove(time.Hour))
	}
}

func TestBadSettingsAreRefusedAndTheKeyIsNeverPrinted(t *testing.T) {
	if _, err := NewClient("127.0.0.1:0", WithTimeout(0)); err == nil {
		t.Error("a timeout of 0 was accepted")
	}
	hall, _ := serve(t, WithOperatorKey("hush"))
	if printed := fmt.Sprintf("%v %+v", hall, hall); strings.Contains(printed, "hush") {
		t.Errorf("printed %s", printed)
	}
}

func TestACallCanBeGivenUpWhileAnotherAsksForACredential(t *testing.T) {
	asked, signedOut := make(chan struct{}), errors.New("signed out")
	hall, _ := serve(t, WithCredentialFunc(func(ctx context.Context) (string, error) {
		close(asked)
		<-ctx.Done()
		return "", signedOut
	}))
	asking, stopAsking := context.WithCancel(t.Context())
	first := make(chan error)
	go func() {
		_, err := hall.Resign(asking, &pb.ResignRequest{})
		first <- err
	}()
	<-asked
	waiting, stopWaiting := context.WithTimeout(t.Context(), time.Millisecond)
	defer stopWaiting()
	if _, err := hall.Resign(waiting, &pb.ResignRequest{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the call that waited got %v", err)
	}
	stopAsking()
	if err := <-first; !errors.Is(err, signedOut) {
		t.Errorf("the call that asked got %v", err)
	}
}

func TestAUserIsAPlayerByTheirIDAlone(t *testing.T) {
	seat := UserSeat(&pb.User{Id: "u1", Name: "Ann", ExternalId: "ann"})
	if seat.UserId != "u1" || seat.Name != "" || seat.ExternalId != "" {
		t.Errorf("the seat is %v", seat)
	}
}
