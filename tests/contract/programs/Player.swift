// Plays the easy bot with the generated Swift client, and sends the record back as a new game.
import Foundation
import OpenAPIClient

let client = OpenAPIClientAPIConfiguration.shared
client.basePath = CommandLine.arguments[1]

let seats: [NewSeat] = [
    .typePlayerSeat(PlayerSeat(kind: .player)), .typeBotSeat(BotSeat(kind: .bot, level: .easy)),
]
let created = try await TablesAPI.createGame(newGame: NewGame(seats: seats))
client.customHeaders["Authorization"] = "Bearer \(created.tokens[0]!)"

var game = created.game
while game.status != .finished {
    game = try await FollowingAPI.getGame(id: game.id, legalMoves: true, wait: 15, until: .myTurn)
    if game.yourTurn {
        let request = MovesRequest(moves: [game.legalMoves!.randomElement()!])
        _ = try await PlayAPI.makeMoves(
            id: game.id, movesRequest: request, idempotencyKey: UUID().uuidString)
    }
}

let record = try JSONEncoder().encode(await FollowingAPI.getRecord(id: game.id))
client.customHeaders["Authorization"] = nil
let copied = try await TablesAPI.createGame(newGame: JSONDecoder().decode(NewGame.self, from: record))
print(game.id, copied.game.id)
