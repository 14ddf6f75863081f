"""Page: load or simulate data."""

from pages._ui import controls, navigation

navigation.enter()
controls.heading("Data")
