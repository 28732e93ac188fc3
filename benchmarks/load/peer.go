package main

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"golang.org/x/net/websocket"
)

// A peerTable says to boardgame.io what its own client would, in Socket.IO's framing: 2 is a ping,
// 3 a pong, 40 joins a namespace and 42 is an event. It searches replies, and does not parse them.
type peerTable struct {
	job
	lobby       *http.Client
	sockets     [2]*websocket.Conn
	heard       chan frame
	id          string
	credentials [2]string
	state       int
}

type frame struct {
	text []byte
	at   time.Time
}

func newPeerTable(j job) table {
	lobby := &http.Client{Transport: &http.Transport{DisableCompression: true}}
	t := &peerTable{job: j, lobby: lobby, heard: make(chan frame, 2)}
	url := "ws://" + j.Addresses[0] + "/socket.io/?EIO=4&transport=websocket"
	for seat := range t.sockets {
		socket := must(websocket.Dial(url, "", "http://localhost"))
		receive(socket)
		check(websocket.Message.Send(socket, "40/"+j.Ruleset+","))
		if reply := receive(socket); !bytes.HasPrefix(reply, []byte("40/")) {
			fail("the peer refused a connection: %s", reply)
		}
		t.sockets[seat] = socket
		go t.listen(socket)
	}
	return t
}

func receive(socket *websocket.Conn) (text []byte) {
	check(websocket.Message.Receive(socket, &text))
	return text
}

func (t *peerTable) listen(socket *websocket.Conn) {
	presence := []byte("42/" + t.Ruleset + `,["matchData"`)
	for {
		if text := receive(socket); string(text) == "2" {
			check(websocket.Message.Send(socket, "3"))
		} else if !bytes.HasPrefix(text, presence) {
			t.heard <- frame{text, time.Now()}
		}
	}
}

func (t *peerTable) emit(seat int, format string, values ...any) {
	event := "42/" + t.Ruleset + ",[" + fmt.Sprintf(format, values...) + "]"
	check(websocket.Message.Send(t.sockets[seat], event))
}

// expect waits for either player's next frame, which must hold the match's present state.
func (t *peerTable) expect() frame {
	next := <-t.heard
	_, after, _ := bytes.Cut(next.text, []byte(`"_stateID":`))
	// No game of tic-tac-toe needs a second digit.
	if len(after) == 0 || int(after[0]-'0') != t.state || !bytes.Contains(next.text, []byte(t.id)) {
		fail("expected state %d of match %s, but got %s", t.state, t.id, next.text)
	}
	return next
}

func (t *peerTable) post(path, body string) (reply struct{ MatchID, PlayerCredentials string }) {
	url := "http://" + t.Addresses[0] + "/games/" + t.Ruleset + path
	response := must(t.lobby.Post(url, "application/json", strings.NewReader(body)))
	defer response.Body.Close()
	text := must(io.ReadAll(response.Body))
	if response.StatusCode != http.StatusOK {
		fail("the peer refused %s: %s", path, text)
	}
	check(json.Unmarshal(text, &reply))
	return reply
}

func (t *peerTable) begin(script) {
	// Without the lobby, the first player to ask for a match makes it, and anyone may move in it.
	t.id, t.state = rand.Text(), 0
	if t.Credentials {
		t.id = t.post("/create", `{"numPlayers":2}`).MatchID
		for seat, player := range players {
			body := fmt.Sprintf(`{"playerID":"%d","playerName":%q}`, seat, player.Name)
			t.credentials[seat] = t.post("/"+t.id+"/join", body).PlayerCredentials
		}
	}
	sync := func(seat int) { t.emit(seat, `"sync",%q,"%d",%q,2`, t.id, seat, t.credentials[seat]) }
	sync(0)
	if t.Credentials {
		sync(1)
		t.expect()
	} else {
		t.expect()
		sync(1)
	}
	t.expect()
}

func (t *peerTable) move(m move, last bool) time.Time {
	const action = `{"type":"MAKE_MOVE","payload":` +
		`{"type":"mark","args":[%s],"playerID":"%d","credentials":%q}}`
	t.emit(m.Seat, `"update",`+action+`,%d,%q,"%d"`,
		m.Notation, m.Seat, t.credentials[m.Seat], t.state, t.id, m.Seat)
	t.state++
	var update frame
	for range t.sockets {
		update = t.expect()
		updates.Add(1)
	}
	if over := bytes.Contains(update.text, []byte(`"gameover"`)); over != last {
		fail("match %s left its script: %s", t.id, update.text)
	}
	return update.at
}
