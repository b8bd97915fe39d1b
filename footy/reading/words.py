"""The words that headers are made of, and the role that each set of meanings gives a column."""

# English, Spanish, Portuguese, German, French, Italian, Dutch, the Scandinavian languages,
# Finnish, Polish and Turkish, without accents. Words with no meaning are passed over.
WORDS = {
    "home": """home h 1 one host hosts local locale locales casa mandante heim domicile dom recevant
        recevante visitado locaux thuis hemma hjemme koti gospodarz gospodarze gospodarzy
        gospodarza ev evsahibi""",
    "away": """away a v 2 two b visitor visitors visiting guest guests road visitante visita fora
        fuera gast gaste auswarts exterieur ext visiteur visiteuse visiteurs ospite ospiti
        trasferta fuori uit gasten bezoekers borta borte ude vieras gosc goscie gosci goscia
        deplasman dep misafir konuk""",
    "opponent": """opponent opponents opp opposition rival adversario gegner adversaire avversario
        tegenstander motstandare motstander modstander rywal przeciwnik rakip""",
    "team": """team teams side club squad equipo equipa equipe time clube mannschaft verein squadra
        ploeg lag hold joukkue druzyna zespol takim takimi""",
    "name": "name title nome nombre nom naam namn navn nazwa adi",
    "id": "id apiid",
    "goals": """goals goal g gf score scores scored ft final finale fulltime gol gols goles golos
        marcador placar tore endstand buts but reti punteggio scoreline doelpunten mal maal
        maalit bramki gole golu skor skoru ms""",
    "result": """result results res resultado ergebnis resultat risultato uitslag tulos wynik sonuc
        sonucu""",
    "extra_time": "et aet extratime",
    "kicks": "penalties penalty pens pen shootout pso pk",
    "points": "points pts",
    "shots": "shots shot s totalshots tiros remates chutes schusse tirs tiri",
    "shots_on_target": "shotsontarget shotontarget shotsongoal st sot",
    "xg": "xg xgoals expectedgoals",
    "non_shot_xg": "nsxg nonshotxg",
    "odds": "odds odd price cuota cote quota quote",
    "draw": "draw d x tie empate nul pareggio unentschieden",
    "date": """date datetime fecha data datum kickoff matchdate gamedate dato pvm paivamaara
        tarih tarihi""",
    "timestamp": "timestamp epoch unix when",
    "day": "day dia tag jour giorno dag dzien gun",
    "month": "month mes monat mois mese maand manad maned miesiac",
    "year": "year ano jahr annee anno jaar rok yil",
    "neutral": "neutral neutro neutre neutralvenue neutralground neutralsite neutrallocation",
    "competition": """div division league lge competition comp tournament liga ligue lega torneo
        torneio competicion competicao campeonato campionato wettbewerb competitie turnering
        rozgrywki lig""",
    "season": "season sea temporada saison stagione seizoen sasong sesong sæson kausi sezon",
    "round": """round matchday matchweek gameweek week wk gw jornada rodada spieltag journee
        giornata ronde speelronde runde omgang kierros kolejka hafta roundnumber""",
    "stage": "stage phase fase",
    "country": "country area pais land pays paese kraj ulke",
    "gender": "gender sex category agegroup section geschlecht",
    "status": "status isresult finished played completed",
    "": """de del da do di der du des of the is count match game win gmt utc time str int current
        fixture start on played meczu mac""",
}

# A lower rank wins the role. Above rank 0, a column's contents must suit the role too.
Offers = list[tuple[str, int]]

_ROLES: dict[str, Offers] = {
    "goals": [("score", 0)],
    "result": [("score", 0)],
    "goals result": [("score", 0)],
    "goals extra_time": [("extra_time_score", 0)],
    "kicks": [("kicks", 1)],
    "goals kicks": [("kicks", 1)],
    "date": [("date", 0)],
    "date home": [("date", 1)],
    "date timestamp": [("date", 1)],
    "timestamp": [("date", 1)],
    "day": [("date", 1), ("day", 1)],
    "month": [("month", 1)],
    "year": [("year", 1)],
    "odds draw": [("draw_odds", 0)],
    "odds draw goals": [("draw_odds", 0)],
    "neutral": [("neutral", 0)],
    "competition": [("competition", 0)],
    "competition name": [("competition", 1)],
    "season": [("season", 0)],
    "season name": [("season", 1)],
    "season year": [("season", 1)],
    "competition season": [("season", 2)],
    "round": [("round", 0)],
    "round name": [("round", 1)],
    "competition round": [("round", 1)],
    "stage": [("stage", 0)],
    "competition stage name": [("stage", 1)],
    "country": [("country", 0)],
    "country name": [("country", 1)],
    "competition country": [("country", 1)],
    "competition country name": [("country", 1)],
    "gender": [("gender", 0)],
    "competition gender": [("gender", 1)],
    "home team gender": [("gender", 2)],
    "status": [("status", 0)],
    "opponent": [("opponent", 0), ("away", 4)],
    "opponent team": [("opponent", 0), ("away", 4)],
    "opponent name": [("opponent", 0), ("away", 4)],
    "opponent team name": [("opponent", 0), ("away", 4)],
    "opponent id": [("opponent", 1)],
    "opponent team id": [("opponent", 1)],
    "team id": [("team", 1)],
    "team": [("team", 0)],
    "team name": [("team", 0)],
}
MEASURES = ("shots", "shots_on_target", "xg", "non_shot_xg")
# What a header may say beside "home" or "away", with or without "team".
_SIDE_ROLES: dict[str, Offers] = {
    "team": [("{side}", 0)],
    "name": [("{side}", 0)],
    "": [("{side}", 1), ("{side}_goals", 2)],
    "neutral": [("{side}", 2)],  # "Visitor/Neutral"
    "id": [("{side}", 5)],
    "goals": [("{side}_goals", 0)],
    "goals result": [("{side}_goals", 0)],
    "result": [("{side}_goals", 1)],
    "points": [("{side}_goals", 1)],
    "kicks": [("{side}_kicks", 1)],
    "goals kicks": [("{side}_kicks", 1)],
    "odds": [("{side}_odds", 0)],
    "odds goals": [("{side}_odds", 0)],
    **{kind: [("{side}_" + kind, 0)] for kind in MEASURES},
}


def _roles_by_meanings() -> dict[frozenset[str], Offers]:
    roles = {frozenset(meanings.split()): offers for meanings, offers in _ROLES.items()}
    for side in ("home", "away"):
        for meanings, patterns in _SIDE_ROLES.items():
            offers = [(pattern.format(side=side), rank) for pattern, rank in patterns]
            roles[frozenset([side, *meanings.split()])] = offers
            roles.setdefault(frozenset([side, "team", *meanings.split()]), offers)
    return roles


ROLES_BY_MEANINGS = _roles_by_meanings()

# Whole headers that the words would misread or miss. "Local" is also Portuguese for the venue,
# and "Host" is often the host country.
WHOLE_HEADERS: dict[str, Offers] = {
    "ht": [("home", 3)],
    "at": [("away", 3)],
    "local": [("home", 2), ("home_goals", 2)],
    "host": [("home", 2)],
    "h": [("home_goals", 2)],
    "f": [("home_goals", 2)],
    "gf": [("home_goals", 2)],
    "gl": [("home_goals", 1)],
    "a": [("away_goals", 2)],
    "goalsa": [("away_goals", 0)],
    "hs": [("home_shots", 0), ("home_goals", 3)],
    "as": [("away_shots", 0), ("away_goals", 3)],
    "1": [("home_odds", 1)],
    "x": [("draw_odds", 1)],
    "2": [("away_odds", 1)],
    "homewin": [("home_odds", 1)],
    "draw": [("draw_odds", 1)],
    "awaywin": [("away_odds", 1)],
    "scorep": [("kicks", 1)],
    "venue": [("neutral", 1)],
    "location": [("neutral", 1)],
    "winner": [("winner", 0)],
    "htscore": [("home_goals", 2)],
    "atscore": [("away_goals", 2)],
    "hometotal": [("home_goals", 1)],
    "awaytotal": [("away_goals", 1)],
    "fulltime": [("score", 0), ("decided_by", 0)],
    **{header: [("decided_by", 0)] for header in ("duration", "scoreduration", "decidedby")},
    "matchid": [],
    "timestamp": [("date", 1)],
    **{header: [("time", 0)] for header in ("time", "hora", "uhrzeit", "heure", "tijd", "saat")},
    **{
        header: [("home_advantage", 1)]
        for header in ("homeadvantage", "homeadv", "hashomeadvantage", "homefieldadvantage")
    },
    **{
        header: [("notes", 0)]
        for header in ("notes", "note", "comment", "comments", "remark", "remarks")
    },
    **{header: [("status", 1)] for header in ("statusshort", "fixturestatusshort", "state")},
    **{header: [("over_odds", 0)] for header in ("oddsftover25", "oddsover25", "over25")},
    **{header: [("under_odds", 0)] for header in ("oddsunder25", "under25")},
}

# These only help to recognise a file's shape, so a user cannot give them to a column.
_INTERNAL_ROLES = ("team", "opponent")
ROLES = tuple(
    dict.fromkeys(
        role
        for offers in (*ROLES_BY_MEANINGS.values(), *WHOLE_HEADERS.values())
        for role, _ in offers
        if role not in _INTERNAL_ROLES
    )
)
