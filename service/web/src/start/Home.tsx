import { Landscape } from "../art/Landscape";
import { useTitle } from "../routes";
import { Lobby, YourGames } from "./GameLists";
import { NewGame } from "./NewGame";

export function Home() {
  useTitle("Play");
  return (
    <div class="home">
      <section class="hero">
        <Landscape />
        <h1>
          Shape a valley.
          <br />
          See who moves in.
        </h1>
        <p>Stack tokens into rivers, woods and peaks, and make homes for animals.</p>
      </section>
      <NewGame />
      <div class="lists">
        <YourGames />
        <Lobby />
      </div>
      <p class="colophon">
        An unofficial table for Harmonies, a game by Johan Benvenuto, published by Libellud. It runs
        on this server’s <a href="docs">public API</a>.
      </p>
    </div>
  );
}
