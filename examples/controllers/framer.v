// Follows a serial frame: a low start bit, eight data bits, even parity and a high stop bit.
module framer (
    input  wire clk,
    input  wire rst,
    input  wire rx,
    output wire shift,
    output wire done,
    output wire error
);
  reg [3:0] place;
  reg parity;

  always @(posedge clk) begin
    if (rst || place == 10) place <= 0;
    else if (place != 0 || !rx) place <= place + 1;
    parity <= place != 0 && parity ^ rx;
  end

  assign shift = place >= 1 && place <= 8;
  assign done  = place == 10 && rx && !parity;
  assign error = place == 10 && !done;
endmodule
