// Plays the easy bot with the generated Kotlin models, and sends the record back as a new game.
// The JDK's HTTP client stands in for the generated one, which needs OkHttp.
import java.net.URI
import java.net.http.HttpClient
import java.net.http.HttpRequest
import java.net.http.HttpResponse
import org.openapitools.client.infrastructure.Serializer
import org.openapitools.client.models.*

val http: HttpClient = HttpClient.newHttpClient()
val json by lazy { Serializer.kotlinxSerializationJson }

inline fun <reified T> call(url: String, body: String? = null, token: String? = null): T {
    val request = HttpRequest.newBuilder(URI(url)).header("Content-Type", "application/json")
    if (token != null) request.header("Authorization", "Bearer $token")
    if (body != null) request.POST(HttpRequest.BodyPublishers.ofString(body))
    val answer = http.send(request.build(), HttpResponse.BodyHandlers.ofString())
    check(answer.statusCode() < 300) { answer.body() }
    return json.decodeFromString<T>(answer.body())
}

fun main(args: Array<String>) {
    Serializer.kotlinxSerializationJsonConfiguration = { encodeDefaults = false }
    val games = "${args[0]}/v1/games"
    val seats = listOf(
        NewSeat.PlayerWrapper(PlayerSeat(PlayerSeat.Kind.player)),
        NewSeat.BotWrapper(BotSeat(BotSeat.Kind.bot, BotLevel.easy)),
    )
    val created = call<CreatedGame>(games, json.encodeToString(NewGame(seats)))
    val (url, token) = "$games/${created.game.id}" to created.tokens[0]

    var game = created.game
    while (game.status != GameStatus.finished) {
        game = call("$url?until=my_turn&wait=15&legal_moves=true", token = token)
        if (game.yourTurn) {
            val moves = MovesRequest(listOf(game.legalMoves!!.random()))
            call<Game>("$url/moves", json.encodeToString(moves), token)
        }
    }
    call<Catalog>("${args[0]}/v1/catalog")
    call<FramePage>("$url/frames")

    val again = json.decodeFromString<NewGame>(json.encodeToString(call<GameRecord>("$url/record")))
    check(again.result == game.result)
    println("${game.id} ${call<CreatedGame>(games, json.encodeToString(again)).game.id}")
}
