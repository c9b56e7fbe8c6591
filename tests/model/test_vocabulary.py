import pytest

from terrain_analysis.model.lexicon import words_of
from terrain_analysis.model.names import listed
from terrain_analysis.model.schema import TERRAIN_CLASSES, UNIT_CLASSES, WEATHER_CLASSES
from terrain_analysis.model.vocabulary import lexicon, terrain_class, unit_classes, vocabulary, weather_class

TERRAINS = {
    "clear": "CLEAR|Open|Clear Hexes|Beach, Clear|Clear (including Desert)|Dégagé|Offenes Gelände|Llanura",
    "crops": "Rice Paddies|Fields|Vignes",
    "woods": "Woods|Lt. Forest|Open Woods|Forêt claire|Nadelwald|Bosques|Wooded",
    "forest": "Heavy Woods|denseWoods|Woods (heavy)|Bois épais|Dichter Wald|Bosque denso",
    "rough": "Wooded Rough|Rough (Hills, Woods)|Broken Ground",
    "hills": "Wooded Hills|Collines boisées|Hügel",
    "mountain": "Mtns|Hochgebirge|Montañas|Puerto de montaña",
    "marsh": "Wooded Swamp|Marshes|Sümpfe|Marais",
    "town": "Stone Bldg|Village in Woods|Kleinstadt",
    "city": "Major Cities|Großstadt|Ciudades",
    "river": "Minor River|Unbridged River|River (Minor or Major)|Across River|Flüsse|Río",
    "major_river": "Major River|River, Major|Fleuve|Großer Fluß|Río mayor",
    "water": "All-Sea|See",
    "slope": "Coastal or Lake Cliffs|Up Steep Slope|Down 1 Level",
    "wall": "City Wall|Mur de la ville|Stadtmauer",
    "road": "Road Sunken|Road through Woods|Mountain Road|Route de montagne|Hauptstraße|Road or trail",
    "track": "Cart Road|Forest Trail|Feldweg",
    "rail": "RR|Railroad Tracks|Railway or Rail Ferry|Chemin de fer",
    "crossing": "Railroad Bridge|Bridged River|Sea or Lake Ferry|Pont de chemin de fer|Eisenbahnbrücke",
    "fortification": "Hill Fort|AT Ditch|Dug in|Champ de mines",
    None: "|Terrain|Movement Cost|Combat Effect|See 10.7|Fire|Height|Support|Other Terrain|+1|Notes|Exchange",
}


@pytest.mark.parametrize("expected", TERRAINS)
def test_terrain_classes(expected):
    names = TERRAINS[expected].split("|")
    assert {name: terrain_class(name) for name in names} == dict.fromkeys(names, expected)


UNITS = {
    "foot": "Leg|non-motorized|Non-Mech Units|Lt Inf|Dismounted Cavalry|Naval Infantry|zu Fuß|No motorizado",
    "horse": "Cav.|Horse Drawn|Caballería|Mounted Infantry",
    "artillery": "Horse Artillery|Guns|Infantry Guns|Artillery (horse)|Non-motorized Artillery",
    "wheeled": "Armored Car|Trucks|Räder",
    "tracked": "Half-tracked|Armour|Blindés|Kampfpanzer",
    "tracked wheeled": "motorized|Motorized Infantry|Vehicles|Motorisierte Einheiten",
    "tracked wheeled artillery": "Mot/Art",
    "leader": "Cavalry Leader|Command unit",
    "other": "Other|All others|All other units|Autres|Sonstige|Non-Cavalry",
    "": "|Movement|Column shift|Other effects|Fire|No effect|Line of sight",
}


@pytest.mark.parametrize("expected", UNITS)
def test_unit_classes(expected):
    names = UNITS[expected].split("|")
    assert {name: " ".join(unit_classes(name)) for name in names} == dict.fromkeys(names, expected)


WEATHERS = {
    "dry": "Clear or Frost|Fair Weather|Été|non-Snow|Trocken",
    "mud": "Light Mud|Mud (Rain)|Boue",
    "frost": "Frozen|Helada",
    "snow": "Winter (Snow)|Deep Snow|Tempête de neige",
    "other": "Fog",
    None: "|Weather|Clear terrain|Infantry",
}


@pytest.mark.parametrize("expected", WEATHERS)
def test_weather_classes(expected):
    names = WEATHERS[expected].split("|")
    assert {name: weather_class(name) for name in names} == dict.fromkeys(names, expected)


def test_prose_has_no_class():
    assert terrain_class("Units that begin their move in woods may leave them. " * 5) is None


@pytest.mark.parametrize(
    ("stem", "classes"), [("terrain", TERRAIN_CLASSES), ("units", UNIT_CLASSES), ("weather", WEATHER_CLASSES)]
)
def test_every_word_has_one_class_of_the_schema(stem, classes):
    file = vocabulary(stem)
    for language in ("english", "french", "german", "spanish"):
        for tier in ("strong", "nouns", "weak", "alone"):
            for meaning, phrases in file[language].get(tier, {}).items():
                assert set(meaning.split()) <= set(classes)
                for phrase in listed(phrases):
                    assert lexicon(stem).meaning(words_of(phrase)) == meaning, phrase
