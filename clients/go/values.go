package turnhall

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"

	pb "turnhall/gen/turnhallv1"
)

// Person is a seat that a new match's creator takes, under this name.
func Person(name string) *pb.Player { return &pb.Player{Name: name} }

// Bot is a seat for one of the game's bots, such as "best" or "random".
func Bot(name string) *pb.Player { return &pb.Player{Bot: name} }

// UserSeat is a seat for a user. The caller's own is taken, and another's is reserved, which makes
// the match a challenge.
func UserSeat(user *pb.User) *pb.Player { return &pb.Player{UserId: user.GetId()} }

// OpenSeat is a seat that is left for someone to join.
func OpenSeat() *pb.Player { return &pb.Player{} }

// PerMove is a clock that gives this long for each move.
func PerMove(limit time.Duration) *pb.Clock {
	return &pb.Clock{Kind: &pb.Clock_PerMove{PerMove: durationpb.New(limit)}}
}

// Bank is a clock that gives initial for the whole game, and adds increment at each move.
func Bank(initial, increment time.Duration) *pb.Clock {
	bank := &pb.Bank{Initial: durationpb.New(initial), Increment: durationpb.New(increment)}
	return &pb.Clock{Kind: &pb.Clock_Bank{Bank: bank}}
}

// TextMove is a move given in the game's notation.
func TextMove(notation string) *pb.Move { return &pb.Move{Notation: notation} }

// FormMove is a move that fills in one of the match's forms, with a value for each of its fields.
// [Pick] writes the value of a field that takes several items.
func FormMove(name string, values map[string]string) *pb.Move {
	return &pb.Move{Form: &pb.FilledForm{Name: name, Values: values}}
}

// Pick is the value of a form's field for which these items are picked.
func Pick(items ...string) string {
	// Strings always marshal, but a nil slice would be written as null.
	text, _ := json.Marshal(append([]string{}, items...))
	return string(text)
}

// TypedMove is a move given as the game's own message.
func TypedMove(move proto.Message) (*pb.Move, error) {
	detail, err := anypb.New(move)
	if err != nil {
		return nil, err
	}
	return &pb.Move{Detail: detail}, nil
}

// Unpack opens a view or a detail as a message of type M, such as *starslidev1.View. A game that
// has no messages of its own sends a *structpb.Struct.
func Unpack[M proto.Message](packed *anypb.Any) (M, error) {
	var none M
	message := copyOf(none)
	if !packed.MessageIs(message) {
		held := cmp.Or(packed.MessageName(), "nothing")
		return none, fmt.Errorf("this holds %s, not %s", held, proto.MessageName(message))
	}
	return message, packed.UnmarshalTo(message)
}
