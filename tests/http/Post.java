import java.net.URI;
import java.net.http.*;

/** Posts each URL, body and token in turn with Java's default client, and prints the answers. */
class Post {
  public static void main(String[] words) throws Exception {
    var client = HttpClient.newHttpClient();
    for (int i = 0; i < words.length; i += 3) {
      var request = HttpRequest.newBuilder(URI.create(words[i]))
          .header("Content-Type", "application/json")
          .header("Authorization", "Bearer " + words[i + 2])
          .POST(HttpRequest.BodyPublishers.ofString(words[i + 1]));
      System.out.println(client.send(request.build(), HttpResponse.BodyHandlers.ofString()).body());
    }
  }
}
