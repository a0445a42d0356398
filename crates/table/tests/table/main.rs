mod evening;
mod improvising;
mod offers;
mod secrets;
mod sitting;
