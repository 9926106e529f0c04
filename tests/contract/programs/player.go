// Plays the easy bot with the generated Go client, and sends the record back as a new game.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand"
	"net/http"
	"os"

	h "github.com/example/harmonies"
)

func must[T any](value T, _ *http.Response, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	config := h.NewConfiguration()
	config.Servers = h.ServerConfigurations{{URL: os.Args[1]}}
	client, anyone := h.NewAPIClient(config), context.Background()

	bot := h.NewBotSeat("bot")
	bot.SetLevel(h.BOTLEVEL_EASY)
	seats := []h.SeatRequest{h.PlayerSeatAsSeatRequest(h.NewPlayerSeat("player")), h.BotSeatAsSeatRequest(bot)}
	created := must(client.TablesAPI.CreateGame(anyone).GameRequest(*h.NewGameRequest(seats)).Execute())
	id, seated := created.Game.Id, context.WithValue(anyone, h.ContextAccessToken, *created.Tokens[0])

	game := &created.Game
	for game.Status != h.GAMESTATUS_FINISHED {
		game = must(client.FollowingAPI.GetGame(seated, id).Until("my_turn").Wait(15).LegalMoves(true).Execute())
		if game.YourTurn {
			move := game.LegalMoves[rand.Intn(len(game.LegalMoves))]
			must(client.PlayAPI.MakeMoves(seated, id).MovesRequest(*h.NewMovesRequest([]h.Move{move})).Execute())
		}
	}

	var again h.GameRequest
	record, err := json.Marshal(must(client.FollowingAPI.GetRecord(seated, id).Execute()))
	check(err)
	check(json.Unmarshal(record, &again))
	copied := must(client.TablesAPI.CreateGame(anyone).GameRequest(again).Execute())
	picture, err := io.ReadAll(must(client.FollowingAPI.GetBoardSvg(anyone, id, 0).Execute()))
	check(err)
	fmt.Println(id, copied.Game.Id, string(picture[:4]))
}
